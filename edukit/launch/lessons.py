"""Find the lessons that come with edukit, and give a student a copy of them."""

from pathlib import Path

from ..atomic import create_file

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package. A checkout keeps them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def all_lessons() -> list[Path]:
    """The original notebooks, in the order of the course."""
    lessons = sorted(NOTEBOOKS.glob("*.ipynb"))
    if not lessons:
        raise ValueError(f"There are no lessons in {NOTEBOOKS}. Install edukit again.")
    return lessons


def find_lesson(wanted: str) -> Path:
    """The lesson with this number or name: 4, 04_maximum_margin, "maximum margin" or maximum."""
    key = "_".join(wanted.lower().removesuffix(".ipynb").replace("-", " ").split())
    lessons = all_lessons()
    if key.isdecimal():
        matches = [path for path in lessons if path.stem.startswith(f"{int(key):02}_")]
    else:
        matches = [path for path in lessons if key in path.stem]
    if len(matches) == 1:
        return matches[0]
    problem = "fits more than one lesson" if matches else "is neither a lesson nor a notebook file"
    names = ", ".join(path.stem for path in matches or lessons)
    raise ValueError(f"{wanted!r} {problem}. Give the number or the name of one of: {names}.")


def copy_lessons(folder: Path) -> None:
    """Copy in each lesson that the folder lacks. Files that are there are never touched."""
    lessons = all_lessons()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            create_file(folder / lesson.name, lesson.read_bytes())
    except OSError as error:
        raise ValueError(
            f"The lessons cannot be copied into {folder} ({error.strerror}). "
            "Choose another folder with --dir."
        ) from None
