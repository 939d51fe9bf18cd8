"""The SVM playground: the margin and its support vectors, and a probe that works out y·f(x)."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from ..data.dataset import Dataset
from ..models.errors import NotSeparableError
from ..models.hyperplane import Hyperplane
from ..models.svm import SVM
from ..plots.view import Point
from .editor import Drawing
from .margin_words import margin_lines, point_lines
from .picture import Picture, Sheet
from .playground import Playground
from .settings import Choice, Places, Setting, Slider, Switch, hide_switch, ladder
from .wording import count, number, place, training_score

KERNELS = [("Linear", "linear"), ("Polynomial", "poly"), ("RBF", "rbf")]


def first_gamma(data: Dataset | None) -> float:
    """A γ that suits the size of the plane. It is chosen once, so editing never changes it."""
    width = 10 if data is None else Drawing.of(data).view.size.max()
    return 0.2 if 4 <= width <= 20 else float(f"{20 / width**2:.0e}")


def svm_settings(
    C: float, kernel: str, degree: int, gamma: float, applies: Callable[[], bool]
) -> list[Setting]:
    """The kernel and its numbers, each shown only when it applies."""
    choice = Choice("kernel", kernel, "Kernel", options=lambda: KERNELS, applies=applies)

    power = round(math.log10(gamma)) if isinstance(gamma, Real) and 0 < gamma < math.inf else 0

    def with_kernel(*kernels: str) -> Callable[[], bool]:
        return lambda: applies() and choice.value in kernels

    def c_in_words(C: float) -> str:
        return "∞ (hard)" if math.isinf(C) else number(C)

    return [
        choice,
        Slider("C", C, "C", steps=[*ladder(-2, 4), math.inf], words=c_in_words, applies=applies),
        Slider("degree", degree, "Degree", steps=range(1, 7), applies=with_kernel("poly")),
        Slider(
            "gamma",
            gamma,
            "γ",
            steps=ladder(min(-3, power - 2), max(2, power + 2)),
            limits=(1e-300, 1e300),
            applies=with_kernel("poly", "rbf"),
        ),
    ]


def svm_from(settings: dict[str, Any]) -> SVM:
    """An SVM with the values of `svm_settings`."""
    return SVM(**{name: settings[name] for name in ("C", "kernel", "degree", "gamma")})


class SVMPlayground(Playground):
    """Draw points, and watch a support vector machine find the widest margin.

    `show_slack` joins each point to the edge that it falls short of, and `show_alpha` sizes each
    ring by the point's weight α. `probe` and `hide` are as in `KNNPlayground`.
    """

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        C: float = 10,
        kernel: str = "linear",
        degree: int = 3,
        gamma: float | None = None,
        show_slack: bool = False,
        show_alpha: bool = False,
        probe: Point | None = None,
        hide: bool = False,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        gamma = first_gamma(data) if gamma is None else gamma
        settings = [
            *svm_settings(C, kernel, degree, gamma, lambda: True),
            Switch("show_slack", show_slack, "Show slack", folded=True, applies=self._is_straight),
            Switch(
                "show_alpha", show_alpha, "Size rings by α", folded=True, applies=self._has_band
            ),
            hide_switch(hide),
            Places("probe", probe),
        ]
        super().__init__(data, settings, controls=controls, size=size, view=view)
        self._previous: SVM | None = None

    def fit(self, data: Dataset) -> SVM:
        try:
            self._previous = svm_from(self.settings).fit(*data, start=self._previous)
        except NotSeparableError:
            # The model's own advice is about C and kernels, which an early lesson has not taught.
            if self.controls is None or {"C", "kernel"} & {*self.controls}:
                raise
            boundary = "line" if self.settings["kernel"] == "linear" else "boundary of this kind"
            raise ValueError(
                f"No {boundary} separates the classes, so there is no hard margin. "
                "Undo, or move a point."
            ) from None
        return self._previous

    def sheet(self) -> Sheet:
        extras = ("margin", "support vector") if self._has_band() else ("support vector",)
        return super().sheet()._replace(extras=extras)

    def draw_model(self, picture: Picture, model: SVM) -> None:
        plane, (X, y) = picture.plane, self.data
        if self._has_band():
            plane.show_margin(model, X, picture.detail["cells"])
        else:
            plane.regions.update(model, X, **picture.detail)
        sized = self.settings["show_alpha"] and self._has_band()
        plane.rings.update(
            X[model.support_], len(X), model.alpha_[model.support_] if sized else None
        )
        if self.settings["show_slack"] and self._is_straight():
            plane.rings.add_slack(Hyperplane(model.coef_, model.intercept_), X, y)

    def readout(self, model: SVM) -> list[str]:
        counts = (
            f"{count(len(model.support_), 'support vector')}. {training_score(model, self.data)}"
        )
        if not self._has_band():
            return ["Each pair of classes has a margin of its own, and the pairs vote.", counts]
        lines = [*margin_lines(model), counts]
        if self.settings["show_slack"] and self._is_straight():
            lines.append(f"The slack adds up to {number(model.slack_.sum())}.")
        return lines

    def draw_probe(self, picture: Picture, model: SVM, point: Point) -> None:
        if (row := self.pointer.nearest(point)) is None:
            picture.plane.pointer.star(point)
        else:
            picture.plane.pointer.circle(self.data.X[row], len(self.data))

    def probe_readout(self, model: SVM, point: Point) -> list[str]:
        row = self.pointer.nearest(point)
        at, label = (
            (point, self.editor.pen) if row is None else (self.data.X[row], self.data.y[row])
        )
        if not self._has_band() or label not in model.classes_.tolist():
            return [f"At {place(at)} the answer is {model.predict([at])[0]}."]
        alpha = model.alpha_[row] if row is not None and self.settings["show_alpha"] else None
        return point_lines(model, at, label, is_drawn=row is not None, alpha=alpha)

    def _has_band(self) -> bool:
        return len(self.data.classes) <= 2

    def _is_straight(self) -> bool:
        return self._has_band() and self.settings["kernel"] == "linear"
