"""The painterly filter without its strokes, as it is compared with other Kuwahara filters."""

from rushing_place.effects.look import Look, Step

RADIUS = 12


def filter_alone(radius: float) -> Look:

    return Look.of(Step.of("painterly", strokes=False, radius_along=radius, radius_across=radius))
