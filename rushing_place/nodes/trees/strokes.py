from math import tau

from nodebpy import geometry as g

from ..group import GeometryGroup, GeometryTree
from .cards import MOST_CARDS, card_outputs
from .fields import along, around, captured, limited, random_vector, three_tones
from .settings import PANELS, declare


class TreeStrokes(GeometryGroup):
    """A place for each brush stroke: round the wood at its radius, and lying along it."""

    def _build_group(self, tree: GeometryTree) -> None:
        wood = tree.inputs.geometry("Wood")
        given = declare(tree, "Seed", *PANELS["Bark Strokes"], *PANELS["Bark Colours"])
        with g.Frame("How many on each stretch of wood"):
            spline, radius = g.SplineLength().o, g.Radius().o.radius
            step = spline.length / spline.point_count
            girth = (radius / g.AttributeStatistic(wood, attribute=radius).o.max).sqrt()
            wanted = g.AttributeStatistic(wood, attribute=step * girth).o.sum * given.density
            allowed = limited(wanted, MOST_CARDS, f"Bark strokes stop at {MOST_CARDS:,}")
            amount = (
                step * girth * (given.density * allowed / wanted) + random_vector(given.seed, 4).x
            )
            place = g.CurveOfPoint().o
            tangent = g.CurveTangent().o.tangent
            before = tangent.point.at(g.Index().o.index - place.index_in_curve.min(1))
            points, curve, rank, ranks, girth, bend, amount = captured(
                wood,
                curve=place.curve_index,
                rank=place.index_in_curve,
                ranks=spline.point_count,
                girth=girth,
                bend=tangent.distance(before) / step,
                amount=amount.floor(),
            )
            points = g.CurveToPoints.evaluated(points).o.points
            points = g.DuplicateElements.point(points, amount=amount).o.geometry
        with g.Frame("Lay them on the bark"):
            luck, shake = (
                random_vector(given.seed, 5),
                random_vector(given.seed, 6, low=-1) * given.jitter,
            )
            paint = random_vector(given.seed, 7)
            is_scar = paint.x < given.scars
            here = along(wood, curve, (rank + luck.x) / ranks)
            out = around(here, luck.y * tau)
            side = here.tangent.cross(out)
            # Scars lie on top.
            lift = is_scar.switch.float(luck.z, 1) * given.offset * girth
            length = given.size * girth * (shake.z * 0.7 + 1)
            width = (length * 0.3).min(here.value * 1.3)
            # A straight card must be short where the wood bends, or it would cross its neighbours.
            length = length.min(0.8 / bend.max(0.001))
            colour = three_tones(
                paint.y * 1.6 - 0.8, given.bark_shade, given.bark, given.bark_light
            )
        card_outputs(
            tree,
            points,
            position=here.position + out * (here.value + lift),
            lengthwise=here.tangent + side * (shake.x * 0.25),
            facing=out + side * shake.y,
            size=g.CombineXYZ(width, is_scar.switch.float(length, width * 0.55), width),
            normal=out,
            colour=is_scar.switch.color(colour, given.scar),
        )
