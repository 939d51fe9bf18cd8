"""Seeded random actions. EDUKIT_STRESS=3000 runs that many on each playground."""

import os
from functools import partial
from random import Random

import ipywidgets as widgets
import numpy as np
import pytest

import edukit
from edukit import Dataset, datasets
from edukit.widgets.controls import open_parts
from edukit.widgets.editor import Drawing
from edukit.widgets.picture import Picture
from edukit.widgets.readout import Readout
from tests.widgets.hand import Hand, run_cell, visible

ACTIONS = int(os.environ.get("EDUKIT_STRESS", "30"))
KINDS = [name for name in edukit.__all__ if name.endswith(("Playground", "Walkthrough"))]
KEYS = ["ArrowLeft", "ArrowUp", "Enter", "Delete", "n", "p", "1", "2", "Escape"]
AWKWARD = [
    Dataset([(1, 1), (1, 1), (1, 1)], ["red", "blue", "red"]),
    Dataset([(x, y) for x in range(4) for y in range(4)], [0, 1, 1] * 5 + [0]),
    Dataset([(1e5, 3), (1e5 + 1, 3), (1e5 + 3, 3), (1e5 + 4, 3)], list("aabb")),
    Dataset([(0, 0), (0.001, 0.002), (0.002, 0)], [0.0, 1.0, 0.0]),
    Dataset([(3000, 35), (6000, 50), (4000, 44)], ["$a$", "<b>", "_c"]),
]


def work_a_control(hand, random):
    control = random.choice([w for w in visible(hand.root) if hasattr(w, "disabled")])
    if isinstance(control, widgets.IntSlider):
        control.value = random.choice([0, control.max, random.randint(0, control.max)])
    elif hasattr(control, "options"):
        # The largest sets have tests of their own, and would take most of the time here.
        last = len(control.options) - (4 if control.description == "Size" else 1)
        control.index = random.choice([0, last, random.randint(0, last)])
    elif isinstance(control, widgets.Button):
        control.click()
    elif isinstance(control.value, bool):
        control.value = not control.value
    elif isinstance(control.value, float):
        control.value = random.uniform(-12, 12)


def act(hand, random):
    playground = hand.playground
    view = playground.editor.drawing.view

    def anywhere():
        return view.corner + view.size * [random.uniform(-0.05, 1.05) for _ in "xy"]

    def somewhere():
        return random.choice([anywhere(), *playground.data.X[-3:], *playground.handles()])

    actions = {
        lambda: hand.click(anywhere()): 4,
        lambda: hand.drag(somewhere(), anywhere(), somewhere()): 3,
        lambda: hand.right_click(somewhere()): 1,
        lambda: hand.hover(somewhere()): 2,
        lambda: hand.keys(*random.choices(KEYS, k=4)): 1,
        random.choice([playground.undo, playground.redo]): 1,
        lambda: setattr(playground, "data", random.choice(AWKWARD)): 0.4,
        lambda: work_a_control(hand, random): 9,
    }
    random.choices(list(actions), list(actions.values()))[0]()
    hand.send({"type": "blur"}, {"type": "leave"})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_picture_readout_and_model_always_agree_with_a_fresh_fit(kind, monkeypatch):
    # ipywidgets only logs an error in a button's callback.
    monkeypatch.setattr(
        "edukit.widgets.readout.Readout.show_error", lambda _, e: pytest.fail(repr(e))
    )
    random = Random(kind)
    playground = getattr(edukit, kind)(datasets.separable(), controls=None)
    hand = Hand(playground, pixels=200)
    picture = None
    for count in range(ACTIONS):
        act(hand, random)

        fresh = run_cell(playground.to_code())
        assert fresh.data == playground.data
        # The colors and the pen come from the history, which the code leaves behind.
        palette = playground.editor.drawing.palette
        fresh.editor.drawing = Drawing(fresh.data, fresh.editor.drawing.view, palette)
        fresh.editor.pen = playground.editor.pen

        # New axes take most of the time, so they are made only now and then.
        if count % 10 == 0 or picture.sheet != fresh.sheet():
            picture = Picture(fresh.sheet())
        picture.draw_scene(200, True, fresh.draw)
        expected = picture.draw_probe(partial(fresh.draw_pointer, probe=fresh.pinned))
        # An SVM that starts from its last answer can differ by 1e-9, which may tip a shade of 255.
        assert abs(hand.pixels().astype(int) - np.asarray(expected.convert("RGB"))).max() <= 1

        readout = Readout(fresh)
        readout.notice = hand.board.readout.notice
        readout.update(fresh.pinned, None)
        assert hand.text == readout.text
        for part in open_parts(widgets.Box([readout.widget, readout.banner])):
            part.close()

        assert repr(fresh.model) == repr(playground.model)
        if hasattr(fresh.model, "predict"):
            X = playground.data.X
            assert np.array_equal(fresh.model.predict(X), playground.model.predict(X))
        hand.sent.clear()
