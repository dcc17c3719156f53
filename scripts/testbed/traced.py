"""A picture with exact passes, ray-traced in numpy: balls on a floor under a sky."""

import numpy as np

from .slide import Array

_BALLS: list[tuple[tuple[float, ...], float, tuple[float, ...]]] = [
    ((-1.1, 6, 1), 1, (0.9, 0.3, 0.2)),
    ((0.7, 7.5, 1), 1, (0.2, 0.3, 0.5)),
]
_BALLS += [((1.6, 5, 0.5), 0.5, (1, 1, 0.9)), ((-9, 52, 4), 4, (0.3, 0.8, 0.4))]
_EYE = np.array([0, 0, 1.7])
_SUN = np.array([0.48, -0.6, 0.64])
_TILT = 0.12
_FOCAL = 1.4  # in frame heights


def traced_frame(width: int, height: int) -> dict[str, Array]:
    """Inputs for a `Stylizer`."""
    forward = np.array([0, np.cos(_TILT), -np.sin(_TILT)])
    right = np.array([1.0, 0, 0])
    up = np.cross(right, forward)
    x = (np.arange(width) + 0.5 - width / 2)[None, :, None] / (height * _FOCAL)
    y = (height / 2 - np.arange(height) - 0.5)[:, None, None] / (height * _FOCAL)
    rays = forward + right * x + up * y

    depth = np.where(rays[..., 2] < -0.005, -_EYE[2] / rays[..., 2], 1e10)
    normal = np.where(depth[..., None] < 1e10, (0.0, 0, 1), 0)
    albedo = np.broadcast_to(0.6 + x * 0.9, normal.shape).clip(0, 1)
    numbers = np.where(depth < 1e10, 0.1, 0)
    for centre, radius, colour in _BALLS:
        away, square = _EYE - centre, (rays**2).sum(-1)
        half = rays @ away
        inside = half**2 - square * (away @ away - radius**2)
        along = (-half - np.sqrt(inside.clip(0))) / square
        hit = (inside > 0) & (along < depth)
        depth[hit], albedo[hit], numbers[hit] = along[hit], colour, colour[0] * 0.7 + 0.1
        normal[hit] = (away + rays[hit] * along[hit, None]) / radius

    sky = depth[..., None] == 1e10
    light = np.where(sky, 1, 0.05 + 0.95 * (normal @ _SUN).clip(0)[..., None]) * np.ones(3)
    albedo = np.where(sky, 1 - (y * 2).clip(0, 1) * (1, 0.8, 0.5), albedo)
    colour = albedo * light
    ranked = np.dstack([numbers, np.ones_like(numbers), numbers * 0]).astype(np.float32)
    alpha = np.broadcast_to((3 - np.abs(x) * 4).clip(0, 1), sky.shape)
    return {
        "image": np.rint(np.dstack([colour, alpha]) * 255).astype(np.uint8),
        "depth": depth.astype(np.float32),
        "normal": normal.astype(np.float32),
        "rest": np.where(sky, 0, _EYE + rays * depth[..., None]).astype(np.float32),
        "mask": (7 - depth).clip(0, 1).astype(np.float32),
        "control": (normal * ~sky).clip(0).astype(np.float32),
        "frame_number": 7.0,
        "subject": (numbers == _BALLS[0][2][0] * 0.7 + 0.1).astype(np.float32),
        "surface_colour": (albedo**2).astype(np.float32),
        "light": (light * 1.3).astype(np.float32),
        **dict.fromkeys(("object_id", "asset_id", "material_id"), ranked),
        "camera_forward": forward,
        "camera_right": right,
        "camera_up": up / _FOCAL,
    }
