"""Flat cards as passes, and a pen to draw them with."""

import numpy as np
from pictures import only

HEIGHT = 108
WHOLE = 0, HEIGHT


def pen(pixels=2, **values):
    values = {"smooth": True, "on_paper": True, "split": 0} | values
    return only("outline", width=pixels * 1080 / HEIGHT, **values)


def ink_of(picture):
    return 1 - picture[..., 0] / 255


def cards(*boxes, shift=0, **passes):
    """Inputs of cards before the sky. Each box is its rows, its columns and its depth."""
    depth = np.full((HEIGHT, 200), 1e10, np.float32)
    for rows, columns, away in boxes:
        depth[slice(*rows), columns[0] + shift : columns[1] + shift] = away
    rest = np.dstack([*np.indices(depth.shape), depth * 0]) - (0, shift, -1)
    image = np.full((HEIGHT, 200, 4), 255, np.uint8)
    return {"image": image, "depth": depth, "rest": rest.astype(np.float32) / 50, **passes}
