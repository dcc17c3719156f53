"""The line outside the subject. Its distance is smooth, so it is found at half size."""

import math

from ...pixel import Scalar, Vector, blur, function, log2, maximum, minimum, sqrt

LEAST_RADIUS = 4.5
"""Of a blur that can still tell distances at half size."""


@function
def outside_line(small: Vector, width: Scalar, radius: Scalar) -> Scalar:
    """How far a pixel is beyond a line laid outside a shape. Near a tip, it seems further.

    `small` begins with the shape's halved mask, and that times the line's weight.
    """
    near = blur(small, sqrt(radius * radius - 1.5**2) * 0.5)
    # The logistic curve is close to a blurred step, and has an inverse.
    odds = log2((1.001 - near.x) / maximum(near.x, 1e-20))
    spread = sqrt(radius * radius * (1 / 9) + 1 / 6)
    # The distance curves upward, so stretching it adds a little between two pixels.
    distance = odds * (spread * (math.log(2) / 1.75)) + -0.13 / spread
    return minimum(distance - width * near.y / near.x, radius)
