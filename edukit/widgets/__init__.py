"""The playgrounds: one editor and one canvas, with a model and its layers plugged in."""
