"""Reads a finished plot back from its pixels."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

from edukit.plots.palette import RING


def colors_at(ax, points):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255
    columns, rows = ax.transData.transform(np.atleast_2d(points)).astype(int).T
    return pixels[rows, columns]


def legend_colors(ax):
    legend = ax.get_legend() or ax.figure.legends[0]
    pairs = zip(legend.get_texts(), legend.legend_handles, strict=True)
    return {
        text.get_text(): np.array(to_rgb(key.get_color()))
        for text, key in pairs
        if text.get_text() not in ("margin", "support vector", "held out")
    }


def regions_at(ax, points):
    """For each point, the legend's name for the tint there, or None under a line or a marker."""
    tints = {name: 0.8 + 0.2 * color for name, color in legend_colors(ax).items()}
    return [
        next((name for name, tint in tints.items() if np.abs(tint - color).max() < 0.01), None)
        for color in colors_at(ax, points)
    ]


def ringed(ax):
    lines = [line for line in ax.lines if line.get_markeredgecolor() == RING]
    return sorted(tuple(point) for line in lines for point in line.get_xydata().tolist())


def places(ax, count=1500):
    """Random points of the view."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    return low + (high - low) * np.random.default_rng(0).uniform(0.01, 0.99, (count, 2))


def assert_regions_are_the_models(ax, model):
    points = places(ax)
    seen = np.array(regions_at(ax, points), dtype=object)
    clear = np.array([name is not None for name in seen])
    assert clear.mean() > 0.45
    assert seen[clear].tolist() == [str(label) for label in model.predict(points)[clear]]
