import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from edukit.launch import lessons

TITLES = {
    "00_start": "Start",
    "04_maximum_margin": "The margin 2/|w|",
    "05_soft_margin": "Soft",
    "playground": "Play",
}


@pytest.fixture
def course(tmp_path_factory, monkeypatch):
    """A small course in place of the real one."""
    folder = tmp_path_factory.mktemp("notebooks")
    for name, title in TITLES.items():
        notebook = new_notebook(cells=[new_markdown_cell(f"# {title}\n\nText.")])
        nbformat.write(notebook, folder / f"{name}.ipynb")
    monkeypatch.setattr(lessons, "NOTEBOOKS", folder)
    return folder
