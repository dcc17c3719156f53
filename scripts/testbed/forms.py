"""Plain forms of one even tone, with exact passes, ray-marched in numpy."""

from collections.abc import Callable

import numpy as np

from .slide import Array, local_mean

Form = Callable[[Array], Array]
"""The distance from each point to a surface."""

_FOCAL = 1.4  # in frame heights
_STEPS = 90


def ball(points: Array) -> Array:
    return np.linalg.norm(points, axis=-1) - 1.3


def torus(points: Array) -> Array:
    return np.hypot(np.hypot(points[..., 0], points[..., 1]) - 0.9, points[..., 2]) - 0.5


def floor(points: Array) -> Array:
    return points[..., 2] + 0.5


def wall(points: Array) -> Array:
    return 1 - points[..., 1]


def seen(
    form: Form, tone: float, size: int = 256, turn: float = 0.3, tilt: float = 0.3, away: float = 4
) -> dict[str, Array]:
    """Inputs for a `Stylizer`, from a camera that circles the origin. The sky is white."""
    right = np.array([np.cos(turn), np.sin(turn), 0])
    forward = np.array([-np.sin(turn) * np.cos(tilt), np.cos(turn) * np.cos(tilt), -np.sin(tilt)])
    up, eye = np.cross(right, forward), forward * -away
    steps = (np.arange(size) + 0.5 - size / 2) / (size * _FOCAL)
    rays = forward + right * steps[None, :, None] - up * steps[:, None, None]
    lengths, depth = np.linalg.norm(rays, axis=-1), np.zeros((size, size))

    def gap(along: Array) -> Array:
        return form(eye + rays * along[..., None])

    for _ in range(_STEPS):
        depth = np.minimum(depth + gap(depth) / lengths, 1000)
    is_near = gap(depth) < depth * 0.01
    for _ in range(4):  # Newton's method, since marching creeps along a grazing surface
        slope = np.minimum((gap(depth + 1e-5) - gap(depth)) / 1e-5, -0.01)
        depth = np.where(is_near, depth - gap(depth) / slope, depth)
    is_hit = np.abs(gap(depth)) < 1e-5
    grey = np.where(is_hit, tone, 1)
    return {
        "image": np.rint(np.dstack([grey, grey, grey, np.ones_like(grey)]) * 255).astype(np.uint8),
        "depth": np.where(is_hit, depth, 1e10).astype(np.float32),
        "rest": ((eye + rays * depth[..., None]) * is_hit[..., None]).astype(np.float32),
        "camera_forward": forward,
        "camera_right": right,
        "camera_up": up / _FOCAL,
    }


def interior(inputs: dict[str, Array], margin: int = 10) -> Array:
    """The pixels of a form that lie this far from any silhouette."""
    depth = inputs["depth"]
    edge = (np.hypot(*np.gradient(np.log(depth))) > 2.4 / len(depth)) | (depth > 1e9)
    return local_mean(edge, margin * 2 + 1) < 1e-6
