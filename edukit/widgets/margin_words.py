"""The margin and the support vector test in words, with the numbers put in."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..models.hyperplane import Hyperplane
from ..models.svm import SVM, is_support_vector
from .wording import equals, factor, formula, glued, number, place, vector, worked_out

ROUNDING = 1e-9  # relative to the numbers beside it, anything smaller is the solver's noise


def tidied(w: ArrayLike, b: Any) -> Hyperplane:
    """The same hyperplane, with 0 in place of such numbers as 3e-17."""
    plane = Hyperplane(w, b)
    w = np.where(np.abs(plane.w) < ROUNDING * np.abs(plane.w).max(), 0, plane.w)
    return Hyperplane(w, plane.b if abs(plane.b) > ROUNDING else 0)


def plane_lines(plane: Hyperplane) -> list[str]:
    """w, b and M = 2/‖w‖."""
    squares = " + ".join(f"{number(abs(weight))}²" for weight in plane.w)
    return [
        f"{equals('w', vector(plane.w))}, {equals('b', number(plane.b))}",
        formula(f"M = 2/‖w‖ = 2/√({squares}) = {number(plane.margin)}"),
    ]


def margin_lines(model: SVM) -> list[str]:
    """The boundary and margin of an SVM with two classes."""
    if math.isinf(model.margin_):
        boundary, remedy = "boundary of this kind", "another kernel"
        if model.kernel == "linear":
            boundary, remedy = "line", "a kernel"
        return [f"w = 0: no {boundary} helps here, so every place gets one answer. Try {remedy}."]
    if model.kernel == "linear":
        return plane_lines(tidied(model.coef_, model.intercept_))
    length, b = number(2 / model.margin_), number(tidied([1], model.intercept_).b)
    return [
        f"In the lifted space, {equals('‖w‖', length)} and {equals('b', b)}.",
        formula(f"There M = 2/‖w‖ = 2/{length} = {number(model.margin_)}"),
    ]


def point_lines(
    model: SVM, at: Any, label: Any, *, is_drawn: bool, alpha: float | None
) -> list[str]:
    """Work out y·f(x) for a point of the data, or for one that might be added."""
    y, sign = (1, "+1") if label == model.classes_[1] else (-1, "−1")
    f = model.decision_function([at])[0]
    score = y * f
    working = f"y·f(x) = {sign} × {factor(f)}"
    if model.kernel == "linear":
        plane = tidied(model.coef_, model.intercept_)
        working = f"y(w·x + b) = {sign} × ({worked_out(plane.w, at, plane.b)})"

    # The score is 1, within the solver's tolerance, if it is at most 1 and so is its mirror image.
    on_edge = bool(is_support_vector(score) and is_support_vector(2 - score))
    if on_edge:
        where = "on the edge of the margin"
    elif score > 1:
        where = "outside the margin"
    else:
        side = "inside the margin" if score > 0 else "on the wrong side"
        where = side if score else "on the boundary"
        if math.isfinite(model.C):  # a hard margin allows no slack
            where += f", with slack {number(1 - score)}"
    role = "a support vector" if is_support_vector(score) else "not a support vector"
    verdict = f"It is {where}, so it is {role}."
    if not is_drawn:
        verdict = f"It would be {where}. The answer here is {model.predict([at])[0]}."
    # A score of 1.002 must not be shown as 1.
    digits = 7 if abs(score - 1) < 0.005 and not on_edge else 3
    return [
        f"{'The' if is_drawn else 'Imagine a'} {label} point at {glued(place(at))}:",
        formula(f"{working} = {number(score, digits)}"),
        verdict + ("" if alpha is None else f" Its α is {number(alpha)}."),
    ]
