"""The sky as a background painter would grade it."""

from ..pixel import Scalar, Vector, clamp, function, length, lift, mix, ramp, vector
from .frame import Frame
from .passes.coverage import peak

_HORIZON = vector(0.96, 0.99, 0.98)


@function
def height_of_ray(place: Vector, forward: Vector, right: Vector, upward: Vector) -> Scalar:
    ray = forward + right * (length(upward) * place.x) + upward * place.y
    height = clamp(ray.z / length(ray) * 3.3 + 0.2)
    return height * (2 - height)


def height_in_sky(frame: Frame) -> Scalar:
    """0 from just under the horizon down, easing to 1 at 14 degrees above it."""
    view = frame.camera_forward, frame.camera_right, frame.camera_up
    return height_of_ray(frame.still_place(lift(1)), *view)


@function
def graded_blue(colour: Vector, height: Scalar, amount: Scalar) -> Vector:
    """Only a blue sky by day. A night, a sunset or a grey backdrop is as its maker wants it."""
    is_blue = ramp(0.01, 0.04, colour.z - colour.y) * ramp(0, 0.03, colour.y - colour.x)
    is_day = is_blue * ramp(0.35, 0.6, colour.z)
    hue = colour / peak(colour)
    deep = hue * hue * hue * vector(0.8, 1.05, 1) * (peak(colour) * 0.45 + 0.55)
    graded = mix(mix(colour, _HORIZON, lift(0.72)), clamp(deep), height)
    return mix(colour, graded, is_day * amount)
