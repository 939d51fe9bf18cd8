import pytest

from edukit import Dataset, datasets
from edukit.widgets.checkpoint import Checkpoint
from edukit.widgets.editor import Drawing, Editor


@pytest.fixture(autouse=True)
def notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))


def start(cell="a1"):
    return Checkpoint(Editor(Drawing.of(datasets.five_points())), cell, 1)


def recovered(cell="a1"):
    later = start(cell)
    later.recover()
    return [drawing.data for drawing in later.editor.past]


def draw(checkpoint, data):
    checkpoint.editor.load(Drawing.of(data))
    checkpoint.keep()


@pytest.mark.parametrize(
    "data",
    [
        Dataset([(0.1, 1 / 3)], ["red"]),
        Dataset([(1, 2), (3, 4), (5, 6)], [0, 1, 1], ["mass (g)", "größe"]),
        Dataset([(1, 2), (3, 4), (5, 6)], ["=1+1", "NA", "Total"]),
        Dataset([(1, 2), (3, 4)], [True, False]),
        Dataset([(1, 2), (3, 4)], [1, 2], ["1990", "2000"]),
        datasets.moons(2000),
    ],
)
def test_a_drawing_is_one_undo_away_in_a_new_kernel(data):
    draw(start(), data)
    later = start()
    later.recover()
    assert later.editor.drawing.data == datasets.five_points()
    later.editor.undo()
    assert later.editor.drawing.data == data


def test_an_untouched_or_empty_plane_leaves_the_last_drawing_alone(tmp_path):
    start().keep()
    assert not list(tmp_path.iterdir())
    draw(start(), datasets.xor())
    start().keep()
    draw(start(), Dataset([], []))
    assert recovered() == [datasets.xor()]


def test_a_later_drawing_does_not_replace_an_earlier_one(tmp_path):
    drawings = [datasets.moons(seed=seed) for seed in range(12)]
    for data in drawings:
        draw(start(), data)
    assert recovered() == drawings[2:]
    assert len(list(tmp_path.rglob("*.csv"))) == 10


def test_cells_and_notebooks_keep_their_own_drawings(tmp_path, monkeypatch):
    draw(start("../a"), datasets.xor())
    assert [file.parent.name for file in tmp_path.rglob("*.csv")] == [".ipynb_checkpoints"]
    assert not recovered("b")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "other.ipynb"))
    assert not recovered("../a")


def test_a_spoiled_file_or_a_blocked_folder_stops_nothing(tmp_path):
    checkpoint = start()
    draw(checkpoint, datasets.xor())
    checkpoint.path.write_bytes(b"\0\1")
    assert not recovered()
    checkpoint.path.unlink()
    checkpoint.path.parent.rmdir()
    checkpoint.path.parent.touch()
    draw(checkpoint, datasets.moons())
    assert checkpoint.editor.drawing.data == datasets.moons()
