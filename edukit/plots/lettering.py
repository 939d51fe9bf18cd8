"""Writing on a picture: users' own words just as they typed them, and numbers as in a book."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font_names
from matplotlib.legend import Legend
from matplotlib.path import Path
from matplotlib.textpath import TextToPath

# Matplotlib's own font has no Chinese, Japanese, Korean or Indian scripts. These usually do.
WIDE_FONTS = (
    "Noto Sans CJK JP",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
)


@cache
def _installed_wide_fonts() -> list[str]:
    return sorted(set(WIDE_FONTS).intersection(get_font_names()))


def as_typed() -> dict[str, Any]:
    """The options of a Text that leave $...$ alone, and fall back on any wider font there is."""
    return {"parse_math": False, "family": [*rcParams["font.family"], *_installed_wide_fonts()]}


def legend_as_typed(
    parent: Axes | Figure, entries: Sequence[tuple[str, Artist]], **options: Any
) -> Legend:
    """A legend of names and their keys."""
    keys = [key for _, key in entries]
    legend = parent.legend(keys, ["?"] * len(keys), frameon=False, **options)
    # Set afterwards, because a legend reads $...$ as mathematics and may skip a name like _other.
    for text, (name, _) in zip(legend.get_texts(), entries, strict=True):
        text.set(text=name, **as_typed())
    return legend


def shortened(text: str, most: int) -> str:
    """The text, with its middle left out if it is too long. Names tend to differ at their ends."""
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"


def number(value: float, digits: int = 3) -> str:
    """A number rounded to some significant digits, with a true minus sign."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e7
    text = f"{value:.0f}" if whole else f"{value + 0.0:.{digits}g}"  # adding 0 turns -0 into 0
    return text.replace("-", "−").replace("inf", "∞")


@lru_cache(maxsize=64)
def lettering(text: str) -> Path:
    """The outline of a word, in inches from its middle. It is quicker to draw than a Text."""
    font = FontProperties(family=as_typed()["family"], style="italic")
    vertices, codes = TextToPath().get_text_path(font, text)
    inches = np.reshape(vertices, (-1, 2)) * (10 / 72) / TextToPath.FONT_SCALE
    return Path(inches - (inches[:, 0].max(initial=0) / 2, 0.04), codes)
