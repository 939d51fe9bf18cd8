import pytest

from edukit.launch.lessons import copy_lessons, find_lesson

pytestmark = pytest.mark.usefixtures("course")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "wanted", ["4", "04", "04_maximum_margin.ipynb", "Maximum margin", "maximum-margin", "max"]
)
def test_a_lesson_is_found_by_number_or_name(wanted):
    assert find_lesson(wanted).name == "04_maximum_margin.ipynb"


def test_a_name_that_fits_two_lessons_lists_them():
    with pytest.raises(ValueError, match=r"more than one.*: 04_maximum_margin, 05_soft_margin\."):
        find_lesson("margin")


@pytest.mark.parametrize("wanted", ["9", "trees", "mine.ipynb"])
def test_an_unknown_lesson_lists_them_all(wanted):
    with pytest.raises(ValueError, match=r"neither a lesson.*00_start.*playground"):
        find_lesson(wanted)


def test_copying_restores_missing_lessons_and_keeps_all_other_files(course, tmp_path):
    folder = tmp_path / "my" / "course"
    copy_lessons(folder)
    assert contents(folder) == contents(course)

    work = {"00_start.ipynb": b"my answers", "05_soft_margin.ipynb": b"", "notes.txt": b"notes"}
    for name, content in work.items():
        (folder / name).write_bytes(content)
    (folder / "playground.ipynb").unlink()
    copy_lessons(folder)
    assert contents(folder) == contents(course) | work


def test_a_folder_that_cannot_be_made_suggests_another(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(ValueError, match="--dir"):
        copy_lessons(tmp_path / "taken")
