from nodebpy import geometry as g

from ...blender.names import RP_LIMB
from ..group import GeometryGroup, GeometryTree
from .cards import MOST_CARDS, card_outputs
from .fields import along, captured, limited, of_spline, random_vector, spline_count, three_tones
from .settings import PANELS, declare


class TreeCrown(GeometryGroup):
    """A place for each dab, in clumps on the twigs, shaded as a few masses within one form."""

    def _build_group(self, tree: GeometryTree) -> None:
        twigs = tree.inputs.geometry("Twigs")
        given = declare(tree, "Seed", *PANELS["Leaves"], *PANELS["Leaf Colours"])
        index = g.Index().o.index
        with g.Frame("The form of the crown, and of each limb's mass"):
            count = spline_count(twigs)
            middle = along(twigs, index, 1 - given.spread * 0.5).position
            limb = of_spline(twigs, index, g.NamedAttribute.integer(RP_LIMB).o.attribute)
            length = of_spline(twigs, index, g.SplineLength().o.length)
            luck = random_vector(given.seed, 8)
            vigour = (length / length.point.mean()).sqrt() * luck.x.mix.float(0.75, 1.25)
            clumps, twig, middle, mass, vigour, cast = captured(
                g.Points(count),
                twig=index,
                middle=middle,
                mass=middle.point.mean(limb),
                vigour=vigour,
                cast=(luck.y + random_vector(given.seed, 9, limb).x - 1) * 0.3,
            )
            form = g.AttributeStatistic.point.vector(clumps, attribute=middle).o
            extent = form.standard_deviation * 1.7 + given.clump_size
        with g.Frame("Scatter. A clump sways as one, from its middle"):
            clumps = g.SetPosition(clumps, position=middle)
            wanted = given.leaves.switch.float(0, given.dabs) * count
            allowed = limited(wanted, MOST_CARDS, f"Dabs stop at {MOST_CARDS:,}")
            points = g.DuplicateElements.point(clumps, amount=(allowed / count).floor()).o.geometry
            luck, shake = random_vector(given.seed, 10), random_vector(given.seed, 11, low=-1)
            here = along(twigs, twig, 1 - luck.x * given.spread)
            out = random_vector(given.seed, 12, low=-1).normalize()
            depth = luck.y.sqrt() + luck.y**16 * 0.28
            squash = g.CombineXYZ(1, 1, 1 - given.flatten * 0.9).o.vector
            position = here.position + out * squash * (depth * vigour * given.clump_size)
        with g.Frame("Shade and turn"):
            in_crown = (position - form.mean) / extent
            normal = (in_crown * 0.7 + (position - mass).normalize() * 0.7 + out * 0.4).normalize()
            tone = normal.z * 0.6 + in_crown.length() * 0.5 + cast + shake.x * 0.3 - 0.4
            colour = three_tones(tone, given.leaf_shade, given.leaf, given.leaf_light)
            accent = (luck.z < given.accents).switch.float(0, tone * 0.5 + 0.65)
            wrapped = out.cross(shake * 0.7 + (0, 0, 1)).normalize()
            # Strays at the edge of a clump are the smallest, as a painter's last touches are.
            length = given.dab_size * vigour.sqrt() * (shake.y * 0.3 + 1.55 - depth * 0.72)
            width = length * given.dab_width
        card_outputs(
            tree,
            points,
            position=position,
            lengthwise=given.comb.mix.vector(wrapped, here.tangent),
            facing=(normal + out * 0.5 + shake * 0.9) * (1, 1, 0.6),
            size=g.CombineXYZ(width, length, width),
            normal=normal,
            colour=accent.mix.color(colour, given.accent),
        )
