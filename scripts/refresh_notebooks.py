"""Run the lessons, and save them with fresh outputs and slide marks.

python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
SLIDES = {"#": "slide", "##": "slide", "###": "subslide"}


def refresh(path: Path) -> None:
    """Run one notebook in a new kernel, and save it only if every cell succeeds."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent)
    for cell in notebook.cells:
        heading = cell.source.split(" ")[0] if cell.cell_type == "markdown" else ""
        cell.metadata.pop("slideshow", None)
        if heading in SLIDES:
            cell.metadata.slideshow = {"slide_type": SLIDES[heading]}
        elif "answer" in cell.metadata.get("tags", []):
            cell.metadata.slideshow = {"slide_type": "fragment"}
        for output in cell.get("outputs", []):
            # A live widget dies with this kernel. Its caption and its still remain.
            output.get("data", {}).pop(WIDGET, None)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
