"""Giving colour and light what their passes lack: backdrops, reflections and what glass holds."""

from functools import partial

from bpy.types import NodeSocket, Scene

from ...backends.compositor.openings import Kind
from ...blender.links import source_of
from .host_tree import look_output, look_tree, with_role
from .mending import caught, choices_of, ingredients, past_air, picked
from .mirrors import Reflectors
from .supplier_nodes import either, feed, group_node, of_picture, through
from .survey import survey
from .titles import laid_before_look
from .tone import exposure_output
from .white_balance import balanced

PASSES = ("surface_colour", "light")


def mended_colour(scene: Scene, name: str, own: NodeSocket | None) -> NodeSocket | None:
    """One of `PASSES`, from the one that the picture's layers give."""
    own = _under_gloss(scene, _on_backdrop(scene, own)) if name == "surface_colour" else own
    own = _on_water(scene, name, _in_glass_and_mirrors(scene, name, own))
    is_wide = survey(scene).sights.has_other_primaries
    return through(scene, f"primaries:{name}", {"Light": own}) if is_wide else own


def _picture(scene: Scene) -> dict[str, NodeSocket | None]:
    return {"Picture": balanced(scene, "picture", ingredients(scene, "picture")["Picture"])}


def _matte(scene: Scene, name: str, found: Reflectors) -> NodeSocket | None:
    own = of_picture(scene, None, name, partial(picked, scene, name.title(), *found))
    return past_air(scene, name, own)


def _on_backdrop(scene: Scene, colour: NodeSocket | None) -> NodeSocket | None:
    if not laid_before_look(scene).backdrops:
        return colour
    tree = look_tree(scene)
    # Saving the passes of a shot with no look reads the tree's own result.
    start = with_role(tree, "start")
    composited = start.outputs[0] if start else source_of(look_output(tree).inputs[0])
    sources = {"Composited": balanced(scene, "picture", composited)}
    sources |= {"Colour": colour, "Exposure": exposure_output(scene), "Caught": None}
    if survey(scene).sights.catchers:
        sources["Caught"] = of_picture(scene, None, "caught", partial(caught, scene))
    return through(scene, "on_backdrop", sources | _picture(scene))


def _under_gloss(scene: Scene, colour: NodeSocket | None) -> NodeSocket | None:
    if not (lacquer := survey(scene).sights.lacquer).names:
        return colour
    sources = ingredients(scene, "glossy_colour", "diffuse_colour")
    matte = _matte(scene, "lacquer", lacquer)
    return through(scene, "under_gloss", sources | {"Colour": colour, "Matte": matte})


def _on_water(scene: Scene, name: str, own: NodeSocket | None) -> NodeSocket | None:
    if not (water := survey(scene).sights.water).names:
        return own
    sources = _picture(scene) | ingredients(scene, "glossy_colour", "diffuse_colour")
    matte = _matte(scene, "water", water)
    node, socket = group_node(scene, "on_water"), "Light" if name == "light" else "Colour"
    feed(node, sources | {socket: own, "Matte": matte, "Exposure": exposure_output(scene)})
    return node.outputs[socket]


def _in_glass_and_mirrors(scene: Scene, name: str, own: NodeSocket | None) -> NodeSocket | None:
    sights, choices = survey(scene).sights, {}
    if sights.mirrors.names:
        sources = ingredients(scene, "glossy_colour", "diffuse_colour")
        sources["Matte"] = _matte(scene, "mirrors", sights.mirrors)
        choices[f"behind:mirror {name}"] = through(scene, "silvered", sources)
    if sights.has_clear_glass:
        sources = ingredients(scene, "glass_colour", "diffuse_colour")
        choices[f"behind:glass {name}"] = through(scene, "refracting", sources)
    if sights.has(Kind.GLASS):
        choices[f"behind:{name}"] = choices_of(scene)["Glass"]
    for role, choice in choices.items():
        node = group_node(scene, "through_glass")
        feed(node, _picture(scene) | ingredients(scene, "colour_behind"))
        feed(node, {"Exposure": exposure_output(scene)})
        own = either(
            scene, role, choice, own, node.outputs["Light" if name == "light" else "Colour"]
        )
    return own
