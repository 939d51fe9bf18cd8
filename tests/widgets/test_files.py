import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from edukit import KNNPlayground, datasets, read_table
from edukit.widgets.upload import FilePicker
from tests.widgets.hand import Hand, descendants, run_cell

TABLE = b"mass;bill;depth;kind\n3000;35,5;18;a\n6000;50,5;15;b\n4000;40;;a\n"


@pytest.fixture
def hand():
    hand = Hand(KNNPlayground(datasets.five_points(), k=1))
    hand.press("Data")
    return hand


def upload(hand, content, name="birds.csv", size=None):
    (picker,) = [w for w in descendants(hand.root) if isinstance(w, FilePicker)]
    about = {"name": name, "size": size or len(content)}
    picker.collect(about | {"first": True, "last": False}, [content[:9]])
    picker.collect(about | {"first": False, "last": True}, [content[9:]])


def test_an_upload_is_drawn_and_menus_pick_its_columns(hand):
    upload(hand, TABLE)
    assert hand.playground.data.X.tolist() == [[3000, 35.5], [6000, 50.5], [4000, 40]]
    hand.control("Across").value = "depth"
    assert hand.playground.data.features == ("depth", "bill")
    assert "Loaded 2 rows" in hand.text
    hand.playground.undo()
    hand.playground.undo()
    assert hand.playground.data == datasets.five_points()


@pytest.mark.parametrize(
    ("content", "size", "message"),
    [
        (b"", None, "birds.csv"),
        (b"x,y,c\n1,2,a\n3.4x,5,b\n6,7,a\n", None, "3.4x"),
        (b"name,age,kind\nann,3,a\nbo,4,b\n", None, "two columns of numbers"),
        (b"", 60_000_000, "50 MB"),
    ],
)
def test_a_bad_file_gives_a_message_and_leaves_the_drawing(hand, content, size, message):
    upload(hand, content, size=size)
    assert message in hand.text
    assert hand.playground.data == datasets.five_points()


def test_a_large_table_is_offered_as_a_sample(hand):
    upload(hand, datasets.moons(6000).to_csv().encode())
    assert "6,000 rows" in hand.text
    assert len(hand.playground.data) == 5
    hand.press("Load a sample of 2,000 rows")
    assert len(hand.playground.data) == 2000
    assert "random sample" in hand.text


def test_standardizing_switches_off_exactly_and_keeps_edits(hand):
    upload(hand, TABLE)
    raw = hand.playground.data
    hand.press("Standardize the features")
    assert hand.playground.data.X.std(axis=0) == pytest.approx(1)
    hand.click((0, 1))
    hand.press("Standardize the features")
    assert hand.playground.data.without([3]) == raw
    assert hand.playground.data.X[3] == pytest.approx([13000 / 3, 42 + np.std([35.5, 50.5, 40])])


def test_downloads_hold_the_points_and_the_picture(hand, tmp_path):
    hand.playground.add_point(1 / 3, 0.1 + 0.2, "=1+1")
    hand.press("Save")
    for kind in ("CSV", "PNG", "SVG", "Copy as code"):
        hand.press(kind)
    files = {m["name"]: buffers[0] for m, buffers in hand.sent if m["type"] == "download"}
    (tmp_path / "points.csv").write_bytes(files["points.csv"])
    assert read_table(tmp_path / "points.csv") == hand.playground.data
    assert Image.open(io.BytesIO(files["picture.png"])).width > 1000
    assert ElementTree.fromstring(files["picture.svg"]).tag.endswith("svg")
    (code,) = [m["text"] for m, _ in hand.sent if m["type"] == "copy"]
    assert run_cell(code).data == hand.playground.data
