"""What `check`, `hint` and `solution` show, as HTML for a notebook and as plain text."""

import base64
import re
import textwrap
from dataclasses import dataclass, field
from html import escape
from typing import Literal

Status = Literal["passed", "failed", "untried"]

MARKS = {"passed": "✓", "failed": "✗", "untried": "○"}
COLORS = {
    "passed": "var(--jp-success-color1, #388e3c)",
    "failed": "var(--jp-warn-color1, #f57c00)",
    "untried": "var(--jp-border-color0, #9e9e9e)",
    "hint": "var(--jp-info-color1, #0097a7)",
}
CODE_FONT = "font-family: var(--jp-code-font-family, monospace)"


@dataclass(frozen=True)
class Picture:
    png: bytes
    description: str


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a check. In the headline and remarks, `backticks` mark code."""

    status: Status
    headline: str
    facts: list[tuple[str, str]] = field(default_factory=list)  # a caption, and code or a value
    remarks: list[str] = field(default_factory=list)
    picture: Picture | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{MARKS[self.status]} {self.headline}"]
        for caption, value in self.facts:
            lines.append(f"  {caption + ':':<14}{textwrap.indent(value, ' ' * 16).lstrip()}")
        lines += self.remarks
        if self.picture:
            lines.append(f"[Picture: {self.picture.description}]")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{MARKS[self.status]} {prose(self.headline)}</b></div>"]
        parts += [row(caption, value) for caption, value in self.facts]
        parts += [paragraph(remark) for remark in self.remarks]
        if self.picture:
            png = base64.b64encode(self.picture.png).decode()
            description = escape(self.picture.description)
            parts.append(paragraph(self.picture.description))
            parts.append(
                f'<img src="data:image/png;base64,{png}" alt="{description}" width="400" '
                'style="max-width: 100%; margin-top: 0.5em">'
            )
        return box(COLORS[self.status], parts)


@dataclass(frozen=True, repr=False)
class Hints:
    """The first hint is open, and each of the others waits for a click."""

    hints: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(f"Hint {number}: {text}" for number, text in enumerate(self.hints, 1))

    def _repr_html_(self) -> str:
        parts = [
            f"<details{' open' if number == 1 else ''}><summary><b>Hint {number}</b></summary>"
            f"{paragraph(text)}</details>"
            for number, text in enumerate(self.hints, 1)
        ]
        return box(COLORS["hint"], parts)


@dataclass(frozen=True, repr=False)
class Solution:
    """Code to read, or to paste into a cell."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        # Jupyter colors a fenced block to suit its theme. No run of backticks may end it early.
        fence = "```" + max(re.findall("`+", self.code), default="")
        return f"{fence}python\n{self.code}\n{fence}"


def prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def paragraph(text: str) -> str:
    return f'<div style="margin: 0.4em 0">{prose(text)}</div>'


def row(caption: str, value: str) -> str:
    return (
        '<div style="display: flex; flex-wrap: wrap; align-items: baseline; margin-top: 0.3em">'
        f'<span style="width: 8em">{escape(caption)}</span>'
        f'<span style="flex: 1 1 16em; white-space: pre-wrap; {CODE_FONT}">{escape(value)}</span>'
        "</div>"
    )


def box(color: str, parts: list[str]) -> str:
    # The class keeps MathJax from reading the text between two dollar signs as a formula.
    return (
        f'<div class="mathjax_ignore tex2jax_ignore" style="border-left: 4px solid {color}; '
        "padding: 0.4em 0.9em; max-width: 52em; overflow-wrap: anywhere; "
        f'color: var(--jp-content-font-color1, inherit)">{"".join(parts)}</div>'
    )
