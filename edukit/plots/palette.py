"""The color and marker shape of each class, and the few colors that mean something else."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

Label = Hashable

BAND = "#FFD92F"  # the margin
RING = "#F07800"  # support vectors


class Style(NamedTuple):
    """How one class looks. The glyph is its marker as a character, for buttons."""

    name: str
    color: str
    marker: str
    glyph: str


# For color-blind readers, shapes differ as well as colors, and among the first six, hues that they
# confuse differ in lightness. No class is yellow or orange.
STYLES = (
    Style("red", "#D7301F", "o", "●"),
    Style("blue", "#2171D1", "s", "■"),
    Style("green", "#009E73", "^", "▲"),
    Style("purple", "#763C7D", "D", "◆"),
    Style("gray", "#ADADAD", "v", "▼"),
    Style("cyan", "#2BB8E6", "P", "✚"),
    Style("brown", "#8C5A2B", "X", "✖"),
    Style("pink", "#F277B5", "*", "★"),
    Style("olive", "#8F941E", "<", "◀"),
    Style("indigo", "#4B3FB0", ">", "▶"),
    Style("lime", "#6CC52B", "s", "■"),
    Style("maroon", "#98234F", "^", "▲"),
    Style("teal", "#11737D", "o", "●"),
    Style("salmon", "#F58F7C", "v", "▼"),
    Style("lavender", "#A99BF0", "X", "✖"),
    Style("forest", "#2A7326", "*", "★"),
    Style("magenta", "#E01FB0", "P", "✚"),
    Style("tan", "#C2A577", "D", "◆"),
    Style("mint", "#5CD6B0", ">", "▶"),
    Style("slate", "#7C98B3", "<", "◀"),
)


class Palette(Mapping[Label, Style]):
    """A style for each label. A class that is named after a color has that color."""

    def __init__(self, labels: Iterable[Label] = (), *, keep: "Palette | None" = None) -> None:
        """Give styles to `labels`, on top of those that `keep` has already given."""
        self._styles: dict[Label, Style] = dict(keep or {})
        new = [label for label in dict.fromkeys(labels) if label not in self._styles]
        if (count := len(self._styles) + len(new)) > len(STYLES):
            raise ValueError(
                f"There are {count} classes, and a picture can tell only {len(STYLES)} apart. "
                "The label is probably a measurement: choose a column that names a class."
            )
        free = {style.name: style for style in STYLES if style not in self._styles.values()}
        named = {label: free.pop(str(label).lower(), None) for label in new}
        # Those that are named after a color come first, so that red is always before blue.
        for label in sorted(new, key=lambda label: (*STYLES, None).index(named[label])):
            self._styles[label] = named[label] or free.pop(next(iter(free)))

    def __getitem__(self, label: Label) -> Style:
        return self._styles[label]

    def __iter__(self) -> Iterator[Label]:
        return iter(self._styles)

    def __len__(self) -> int:
        return len(self._styles)
