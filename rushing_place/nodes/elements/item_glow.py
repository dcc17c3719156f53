from nodebpy import shader as s

from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import Daylight
from ..materials.cel import Cel
from ..materials.surface import surface_inputs
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import as_vector, factor, number
from ..shared.warp import Warp
from .mesh_bounds import MeshBounds

_CYCLES_IN_A_METRE = (0.618, 0.414, 0.268)
"""No simple ratios, so that items on a grid do not fall into step."""
_SLANT = (0.36, 0.2, 0.6)
_REACH = 1.16


class ItemGlow(ShaderGroup):
    """Cel with a travelling shine, timed by the object's position so that items take turns."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        surface = surface_inputs(tree)
        colour = tree.inputs.color("Shine", (1, 0.85, 0.5, 1), "The colour of the shine and glow")
        strength = number(tree, "Strength", 0.9, "The light that the shine adds", 0, 100)
        width = factor(tree, "Width", 0.3, "The share of the item that the shine covers")
        period = number(tree, "Interval", 2, "Seconds from one shine to the next", 0.05, 1000)
        sweep = number(tree, "Sweep", 1.3, "Seconds that the shine takes to cross", 0.05, 1000)
        glow = factor(tree, "Glow", 0.3, "Steady light at the edges, which shows in the dark")

        with s.Frame("Where the shine is now"):
            offset = s.ObjectInfo().o.location.dot(_CYCLES_IN_A_METRE)
            phase = (Clock().o.seconds / period + offset).fraction()
            front = (phase * period / sweep.min(period)).mul_add(2, -1) * (width * 1.6 + _REACH)
        with s.Frame("A broad stripe in bands, and a thin one after it"):
            place = MeshBounds().o.place
            along = Warp(Value=place.dot(_SLANT), Position=place, Amount=0.03, Scale=1.5).o.value
            behind = (front - along) / width
            broad = Bands(Value=1.35 - behind.abs() * 1.3, Count=3).o.value
            shine = broad.max(((behind - 1.3).abs() < 0.13) * 0.7) * (width > 0)
        with s.Frame("The glow, which lifts the item's own colour at night"):
            edge = 1 - surface.normal.dot(s.Geometry().o.incoming).abs()
            halo = Bands(Value=edge * 1.05, Count=3).o.value ** 2 * glow
            own = as_vector(surface.colour).scale(
                Daylight().o.night.mul_add(0.7, 0.3).mul_add(glow, halo * 3)
            )
        light = ShiftColour(Colour=colour, Warmth=0.6, Amount=1 - shine).o.colour
        added = as_vector(light).scale((shine * shine * strength).max(halo * 0.4)) + own
        given = {"Base Colour": surface.colour, "Alpha": surface.alpha, "Normal": surface.normal}
        cel = Cel(**given, Emission=added + surface.emission)
        _offer_the_rest(tree, cel)
        surface.plain.output_with(tree, cel.o.shader)


def _offer_the_rest(tree: ShaderTree, cel: Cel) -> None:
    """Each input of cel that is still free becomes one of ours."""
    for item in cel.node.node_tree.interface.items_tree:
        if getattr(item, "in_out", "") != "INPUT" or cel.node.inputs[item.name].is_linked:
            continue
        with tree.panel(item.parent.name or "Cel", default_closed=True):
            if item.socket_type == "NodeSocketColor":
                own = tree.inputs.color(item.name, item.default_value[:], item.description)
            else:
                is_whole = item.socket_type == "NodeSocketInt"
                limits = {
                    name: getattr(item, name) for name in ("min_value", "max_value", "subtype")
                }
                declare = tree.inputs.integer if is_whole else tree.inputs.float
                own = declare(item.name, item.default_value, item.description, **limits)
        own >> cel.i[item.name]
