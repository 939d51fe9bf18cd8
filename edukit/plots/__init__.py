"""Matplotlib layers, and the `plot_*` functions that draw them. Nothing here is a widget."""
