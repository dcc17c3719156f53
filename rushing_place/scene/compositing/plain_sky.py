"""A world of one colour, whose share of each pixel follows from Cryptomatte with no pass."""

from typing import NamedTuple

from bpy.types import Node, Scene, World

from ...blender.drivers import Read, drive
from ...blender.keyframes import drivers
from ...blender.links import source_of
from .layers import picture_layers

_EXPRESSION = "colour * strength * gain"


class PlainSky(NamedTuple):
    """Where its values are. With no world the sky is black, and all are empty."""

    world: str = ""
    colour: str = ""
    strength: str = ""


def plain_sky(scene: Scene) -> PlainSky | None:
    """None unless Cycles shows one colour wherever the camera sees no surface."""
    if any(each.layer.world_override or not each.layer.use_sky for each in picture_layers(scene)):
        return None
    if (world := scene.world) is None:
        return PlainSky()
    background = _background(world)
    if background is None or any(each.is_linked for each in background.inputs):
        return None
    sockets = (background.inputs[name] for name in ("Color", "Strength"))
    paths = (f"node_tree.{each.path_from_id('default_value')}" for each in sockets)
    return PlainSky(world.name_full, *paths)


def follow_sky(scene: Scene, sky: PlainSky, vector: Node) -> None:
    """Drive a Combine XYZ node, so that it follows keyframes, and edits without the extension."""
    for index, socket in enumerate(vector.inputs):
        colour = Read(scene.world, f"{sky.colour}[{index}]")
        curves = drivers(vector.id_data, socket.path_from_id("default_value"))
        targets = [curve.driver.variables["colour"].targets[0] for curve in curves]
        if [(each.id, each.data_path) for each in targets] != [colour[:2]]:
            strength, gain = Read(scene.world, sky.strength), Read(None, "cycles.film_exposure", 1)
            reads = {"colour": colour, "strength": strength, "gain": gain}
            drive(socket, "default_value", -1, _EXPRESSION, **reads)


def _background(world: World) -> Node | None:
    """The one node that the camera sees. A linked world's may change after the shot is saved."""
    output = world.node_tree.get_output_node("CYCLES")
    if output is None or world.library or not world.cycles_visibility.camera:
        return None
    source = source_of(output.inputs["Surface"])
    is_plain = source and source.node.type == "BACKGROUND" and not source.node.mute
    return source.node if source and is_plain else None
