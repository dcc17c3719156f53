"""The day's world. Any world that reads `Daylight` will do, and the user's own is kept for them."""

from typing import Any

import bpy

from ...backends.compositor.layout import arrange
from ...backends.compositor.sheet import Sheet
from ..library import key_of, node_group
from .day_parts import PART
from .driving import Read, custom, drive

_OWN = "rp_own_world"
_PULSE = "RP Hour"


def reads_daylight(world: Any) -> bool:
    return bool(world) and _has_daylight(world.node_tree)


def ensure_world(scene: Any) -> None:
    if not reads_daylight(scene.world):
        use_world(scene, _new_world())
    elif scene.world.library is None:
        _follow_day(scene.world)


def use_world(scene: Any, world: Any) -> None:
    """Show a world that reads `Daylight`. The user's own comes back with `restore_world`."""
    if not reads_daylight(scene.world) and (scene.world or _OWN not in scene):
        earlier = scene.get(_OWN)
        scene[_OWN] = scene.world
        if earlier and earlier.users == 0:
            earlier.use_fake_user = True
    _replace(scene, world)
    _follow_day(world)


def restore_world(scene: Any) -> None:
    if _OWN not in scene:
        return
    own = scene[_OWN]
    if scene.world is None or reads_daylight(scene.world):
        _replace(scene, own)
    del scene[_OWN]
    if own and own.users == 0:
        own.use_fake_user = True


def sky_node(scene: Any) -> Any:
    """The node of the gradient sky, if that is the scene's world."""
    nodes = scene.world.node_tree.nodes if scene.world else ()
    return next((n for n in nodes if n.type == "GROUP" and key_of(n.node_tree) == "day_sky"), None)


def _replace(scene: Any, world: Any) -> None:
    old, scene.world = scene.world, world
    if old and PART in old and old.users == 0:
        bpy.data.worlds.remove(old)


def _has_daylight(tree: Any) -> bool:
    groups = {node.node_tree for node in tree.nodes if node.type == "GROUP" and node.node_tree}
    return any(key_of(group) == "daylight" or _has_daylight(group) for group in groups)


def _new_world() -> Any:
    world: Any = bpy.data.worlds.new("RP Day Sky")
    world[PART] = "sky"
    # Its light is even, so there is nothing for Cycles to aim at.
    world.cycles.sampling_method = "NONE"
    sheet = Sheet(world.node_tree)
    sheet.tree.nodes.clear()
    sky = sheet.add("ShaderNodeGroup", node_tree=node_group("day_sky"))
    sheet.add("ShaderNodeOutputWorld", {"Surface": sky.outputs[0]})
    arrange(sheet.tree)
    return world


def _follow_day(world: Any) -> None:
    """EEVEE's viewport takes the world's light again only when the world itself changes."""
    nodes = world.node_tree.nodes
    node = nodes.get(_PULSE) or Sheet(world.node_tree).add("ShaderNodeValue", location=(0, 200))
    node.name, node.label = _PULSE, "Keeps the viewport up to date"
    drive(node.outputs[0], "default_value", -1, "hour", hour=Read(None, custom("colour_hour")))
