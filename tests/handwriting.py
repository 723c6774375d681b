"""Digits as pen strokes, for drawing on the pad. Each fills the unit square, with y downwards."""

import numpy as np


def arc(x, y, across, down, start, end):
    """Part of an ellipse, between angles in degrees that run clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 14))
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True))


STROKES = {
    "0": [arc(0.5, 0.5, 0.3, 0.5, 270, -95)],
    "1": [[(0.52, 0), (0.48, 1)]],
    "2": [[*arc(0.48, 0.25, 0.27, 0.25, 190, 390), (0.2, 1), (0.82, 0.98)]],
    "3": [[*arc(0.47, 0.23, 0.27, 0.23, 210, 450), *arc(0.47, 0.73, 0.31, 0.27, 270, 515)]],
    "4": [[(0.42, 0), (0.16, 0.62), (0.86, 0.62)], [(0.68, 0.25), (0.62, 1)]],
    "5": [
        [(0.28, 0), (0.24, 0.44), *arc(0.46, 0.69, 0.32, 0.31, 245, 505)],
        [(0.28, 0), (0.8, 0)],
    ],
    "6": [[*arc(0.68, 0.65, 0.47, 0.65, 265, 175), *arc(0.5, 0.74, 0.29, 0.26, 170, -180)]],
    "7": [[(0.18, 0.02), (0.8, 0), (0.42, 1)]],
    "8": [arc(0.5, 0.23, 0.24, 0.23, 90, 450), arc(0.5, 0.73, 0.28, 0.27, 270, 630)],
    "9": [
        [*arc(0.48, 0.25, 0.28, 0.25, 0, -360), (0.76, 0.6), *arc(0.48, 0.75, 0.27, 0.25, 0, 140)]
    ],
}


def written(digit, size=1.0, corner=(0.0, 0.0), random=None):
    """The strokes at some size and place. With `random`, by an unsteady hand."""
    strokes = [np.array(stroke) for stroke in STROKES[digit]]
    if random:
        slant, width, *phases = random.uniform((-0.1, 0.8, 0, 0), (0.2, 1.25, 7, 7))
        strokes = [each + 0.03 * np.sin(6 * each[:, ::-1] + phases) for each in strokes]
        strokes = [(each - 0.5) @ [[width, 0], [-slant, 1]] + 0.5 for each in strokes]
    return [each * size + corner for each in strokes]
