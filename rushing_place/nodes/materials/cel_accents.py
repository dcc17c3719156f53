"""What cel adds over its bands: a rim, a highlight and the shine on hair."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket

from ..group import ShaderTree
from ..shared.sockets import as_vector, factor, number, unless_zero
from .head import read_head


def rim(tree: ShaderTree, normal: VectorSocket, lit: FloatSocket) -> VectorSocket:
    with tree.panel("Rim", default_closed=True):
        strength = number(tree, "Rim Strength", 0.7, "The light that the rim adds", 0, 10)
        width = factor(tree, "Rim Width", 0.35, "How far the rim reaches in from the edge")
        in_shade = factor(tree, "Rim in Shade", 0.2, "The share of the rim that unlit sides get")
        colour = tree.inputs.color("Rim Colour", (1, 1, 1, 1), "Multiplies the rim's light")
    with s.Frame("Rim"):
        geometry = s.Geometry().o
        edge = normal.dot(geometry.incoming).abs().map_range(width + 0.01, width - 0.01) * (
            width > 0
        )
        with s.Frame("No rim on flat floors and walls, even at a grazing angle"):
            is_flat = geometry.normal.distance(geometry.true_normal) < 1e-4
            is_built = geometry.true_normal.z.abs().ping_pong(0.5) < 1e-3
        side = lit.mul_add(2, in_shade).min(1)
        return as_vector(colour).scale(edge * (1 - is_flat * is_built) * side * strength)


def highlight(tree: ShaderTree, normal: VectorSocket, direction: VectorSocket) -> VectorSocket:
    with tree.panel("Highlight", default_closed=True):
        strength = number(tree, "Highlight", 0, "The light of a flat spot of gloss", 0, 10)
        size = factor(tree, "Highlight Size", 0.2, "At 1 it covers the lit side")
        colour = tree.inputs.color("Highlight Colour", (1, 1, 1, 1), "Multiplies its light")
    with s.Frame("Highlight"):
        half_way = (s.Geometry().o.incoming + direction).normalize()
        is_inside = normal.dot(half_way) > (size * 1.5708).cos()
        return as_vector(colour).scale(is_inside * strength)


def shine(tree: ShaderTree, normal: VectorSocket, hair: VectorSocket) -> VectorSocket:
    with tree.panel("Hair Shine", default_closed=True):
        strength = number(tree, "Shine", 0, "The light of a band round the crown", 0, 10)
        height = number(tree, "Shine Height", 0.6, "1 is the top of the head", -1, 1)
        width = factor(tree, "Shine Width", 0.08, "In radii of the head")
        streaks = factor(tree, "Shine Streaks", 0.8, "How far it breaks into strands")
        colour = tree.inputs.color("Shine Colour", (1, 1, 1, 1), "Multiplies its light")
    head, view = read_head(), s.Geometry().o.incoming
    with s.Frame("A ring round the head or, with none, round the surface's own curve"):
        up = unless_zero(head.up, (0, 0, 1))
        ahead = unless_zero(head.nose - head.nose.project(up), (0, -1, 0)).normalize()
        out = (head.radius > 0).mix.vector(normal, head.outward.normalize())
        off_ring = out.dot((up - view.scale(0.2)).normalize()) - height + 0.15
    with s.Frame("Strands, which taper towards the edge"):
        bearing = out.dot(ahead.cross(up)).atan2(out.dot(ahead))
        strand = s.NoiseTexture(w=bearing, scale=17, detail=0, noise_dimensions="1D").o.factor
        half = width * 0.5 * streaks.mix.float(1, strand.map_range(0.4, 0.75, -0.3, 3.2))
        half = half * out.dot(view).map_range(0.1, 0.5)
        pale = hair.scale(0.7 / hair.x.max(hair.y).max(hair.z).max(0.02)) + 0.3
        return (pale * colour).scale((off_ring.abs() < half) * strength)
