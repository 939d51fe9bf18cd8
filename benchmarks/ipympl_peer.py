"""The usual way to build a playground: ipympl, scikit-learn and `imshow`, at the same size.

The artists are made once and updated, and drawing goes through `draw_idle`.
"""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Circle
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

COLORS = ListedColormap(["#2171D1", "#D7301F"])
GRID = np.stack(np.meshgrid(*[np.linspace(-5, 5, 250)] * 2), axis=-1).reshape(-1, 2)


class Peer:
    """Click to add a red point, and drag to move it. The slider is K, or the exponent of C."""

    def __init__(self, data, kind: str, *, probe: bool = False) -> None:
        self.X, self.y, self.kind = data.X.copy(), (data.y == "red").astype(int), kind
        self.held = False
        with plt.ioff():
            self.figure, ax = plt.subplots(figsize=(4.4, 4.4), dpi=100)
        self.canvas = self.figure.canvas
        self.canvas.header_visible = self.canvas.footer_visible = False
        self.canvas.toolbar_visible = False
        blank = np.eye(250)
        self.image = ax.imshow(blank, COLORS, alpha=0.2, extent=(-5, 5, -5, 5), origin="lower")
        self.points = ax.scatter(*self.X.T, c=self.y, cmap=COLORS)
        self.circle = ax.add_patch(Circle((0, 0), 0, fill=False))
        self.slider = widgets.IntSlider(3, min=1, max=25, description="K" if kind == "KNN" else "C")
        self.slider.observe(lambda _: self.refit(), "value")
        self.canvas.mpl_connect("button_press_event", self.press)
        self.canvas.mpl_connect("button_release_event", lambda _: setattr(self, "held", False))
        self.canvas.mpl_connect("motion_notify_event", self.probe if probe else self.drag)
        self.refit()
        self.widget = widgets.HBox([self.canvas, self.slider]).add_class("peer")

    def refit(self) -> None:
        if self.kind == "KNN":
            self.model = KNeighborsClassifier(self.slider.value)
        else:
            self.model = SVC(C=10 ** (self.slider.value / 3), gamma=0.2)
        self.image.set_data(self.model.fit(self.X, self.y).predict(GRID).reshape(250, 250))
        self.points.set(offsets=self.X, array=self.y)
        self.canvas.draw_idle()

    def press(self, event) -> None:
        self.X, self.y = np.vstack([self.X, [event.xdata, event.ydata]]), np.append(self.y, 1)
        self.held = True
        self.refit()

    def drag(self, event) -> None:
        if self.held and event.inaxes:
            self.X[-1] = event.xdata, event.ydata
            self.refit()

    def probe(self, event) -> None:
        if event.inaxes:
            point = event.xdata, event.ydata
            radius = self.model.kneighbors([point])[0].max() if self.kind == "KNN" else 0.2
            self.model.predict([point])
            self.circle.set(center=point, radius=radius)
            self.canvas.draw_idle()
