"""The controls for example sets: the menu, and a generated set's size, noise and new draw."""

from functools import partial
from typing import Any

from ..data.dataset import Dataset
from ..data.datasets import EXAMPLES
from . import bare
from .controls import Act, Control, button, on_change, show
from .editor import Drawing, Editor
from .settings import Slider

OWN = "Your own points"
SIZES = [10, 20, 30, 40, 60, 80, 100, 120, 150, 200, 300, 500, 1000, 2000]
NOISES = [step / 20 for step in range(21)]


def example_menu(editor: Editor, most_classes: int, act: Act) -> Control:
    """A menu of the example sets that have at most that many classes."""
    titles = [title for title, make in EXAMPLES.items() if len(make().classes) <= most_classes]
    menu = bare.Dropdown(options=[OWN, *titles], description="Example")

    def load(title: str) -> None:
        editor.load(Drawing.of(Dataset([], []) if title == OWN else EXAMPLES[title]()))

    def sync() -> None:
        example = editor.drawing.example
        menu.value = example.title if example and example.title in titles else OWN

    return Control(on_change(menu, lambda title: act(lambda: load(title))), sync)


def sample_controls(editor: Editor, act: Act) -> Control:
    """Size, noise and a new draw. They hide unless the example is a generated one."""

    def options() -> dict[str, Any]:
        return editor.drawing.example.options if editor.drawing.example else {}

    def remake(name: str, value: Any) -> None:
        if (example := editor.drawing.example) and example.options:
            data, view = example.again(**{name: value}), editor.drawing.view
            steady = editor.drawing.raw is None and view.holds(data.X)
            gesture = None if name == "seed" else name  # one sweep of a slider is one undo
            editor.load(Drawing.of(data, view if steady else None), gesture)

    def choose(name: str, value: Any) -> None:
        act(lambda: remake(name, value))

    sliders = [Slider("n", 100, "Size", steps=SIZES), Slider("noise", 0, "Noise", steps=NOISES)]
    controls = [slider.build(partial(choose, slider.name)) for slider in sliders]
    redraw = button("New draw", lambda: choose("seed", options().get("seed", 0) + 1))
    box = bare.VBox([*(control.widget for control in controls), redraw])

    def sync() -> None:
        show(box, bool(options()))
        for slider, control in zip(sliders, controls, strict=True):
            slider.value = options().get(slider.name, slider.value)
            control.sync()

    return Control(box, sync)
