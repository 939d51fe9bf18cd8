import math

import pytest

from edukit.plots.lettering import number
from edukit.widgets.wording import GLUE, equals, formula, vector


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-2.125001, "−2.13"), (12345.6, "12346"), (3e-5, "3e−05"), (-math.inf, "−∞")],
)
def test_a_number_is_written_as_in_a_book(value, text):
    assert number(value) == text


def test_a_formula_can_wrap_only_before_an_equals_plus_or_minus_sign():
    text = "y(x) = −1 × (2×3 + 4 − 5) = −5"
    html = formula(text)
    assert html.striptags() == text
    sides = html.replace(GLUE, "~").split("</span>")[:-1]
    assert [side.striptags() for side in sides] == ["y(x)", "=~−1~×~(2×3 +~4 −~5)", "=~−5"]
    assert " " not in equals("w", vector([1, 2]))


def test_a_formula_stays_text():
    assert "<b>" not in formula("<b> = 1")
