from nodebpy import shader as s

from ..group import ShaderGroup, ShaderTree
from ..shared.sockets import as_vector, factor, number
from .surface import surface_inputs, unlit_outputs
from .toon_light import ToonLight, light_inputs

# On a surface from 0.8 to white, each lies in its dither zone under both AgX and Standard.
_LEVELS = {
    "Black": (0.0035, 0.0035, 0.008),
    "Dark": (0.04, 0.042, 0.07),
    "Mid": (0.175, 0.175, 0.22),
    "Light": (0.41, 0.39, 0.38),
    "White": (1, 1, 1),
}
_TRANSITIONS = {"Dark": (0, 0.2), "Mid": (0.4, 0.4), "Light": (0.6, 0.8), "White": (0.9, 0.9)}


class Toon(ShaderGroup):
    """Five unlit levels, from the greatest N·L of three lights."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        surface = surface_inputs(tree)
        tip = (
            "How much of the base colour shows. At 0 each level is in its dither zone on any object"
        )
        coloured = factor(tree, "Use Colour", 1, tip)
        value = ToonLight(Normal=surface.normal, **light_inputs(tree)).o.light
        with tree.panel("Levels", default_closed=True):
            levels = {
                name: tree.inputs.color(name, (*level, 1), "Multiplies the base colour")
                for name, level in _LEVELS.items()
            }
            gain = number(tree, "Brightness", 1.25, "Multiplies all five levels", 0, 10)

        light = levels["Black"]
        with tree.panel("Transitions", default_closed=True), s.Frame("Ramps and steps"):
            for name, (opens, closes) in _TRANSITIONS.items():
                start = factor(tree, f"{name} Start", opens, "The light at which the level begins")
                end = factor(tree, f"{name} End", closes, "Where it is full. At its start, a step")
                rise = value.map_range(start, end.max(start + 1e-5))
                light = rise.mix.color(light, levels[name])
        colour = coloured.mix.color((0.8, 0.8, 0.8, 1), surface.colour)
        unlit_outputs(tree, surface._replace(colour=colour), as_vector(light).scale(gain))
