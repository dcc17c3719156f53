"""The painted sky as the scene's world. It comes and goes apart from the time of day."""

from pathlib import Path
from typing import Any

import bpy

from ...backends.compositor.layout import arrange
from ...backends.compositor.sheet import Sheet
from ..library import key_of
from ..lighting.day import has_day
from ..lighting.day_parts import PART
from ..lighting.day_world import ensure_world, reads_daylight, restore_world, use_world
from .presets import load_element

_OWN, _DAYS = "rp_world_before_sky", "rp_day_world_before_sky"
_MARK = "rp_sky"


def painted_sky(scene: Any) -> Any:
    """The node that holds the sky's values, if that is the scene's world."""
    nodes = scene.world.node_tree.nodes if scene.world else ()
    return next((n for n in nodes if n.type == "GROUP" and key_of(n.node_tree) == "sky"), None)


def add_sky(scene: Any, preset: str | Path = "") -> Any:
    """Returns the world. A sky that is there already keeps its values unless a preset is named."""
    chosen = load_element(preset or "fair", ["sky"])
    is_new = painted_sky(scene) is None or not scene.world.is_editable
    if is_new:
        use_sky(scene, _new_world(chosen.group))
    if is_new or preset:
        chosen.apply(painted_sky(scene))
    if has_day(scene):
        ensure_world(scene)
    return scene.world


def use_sky(scene: Any, world: Any) -> None:
    """Make this painted sky the scene's. The user's own world is kept for when it goes."""
    earlier = scene.world if painted_sky(scene) and scene.world.is_editable else None
    if earlier is None:
        _set_worlds_aside(scene)
    scene.world = world
    _let_go(earlier)
    if has_day(scene):
        ensure_world(scene)


def remove_sky(scene: Any) -> None:
    """Bring back the user's world or, while there is a day, the day's."""
    if painted_sky(scene) is None:
        return
    sky, days = scene.world, scene.get(_DAYS)
    scene.world = scene.get(_OWN)
    for key in (_OWN, _DAYS):
        scene.pop(key, None)
    if has_day(scene):
        use_world(scene, days) if days else ensure_world(scene)
    _let_go(sky)
    _let_go(days)


def _set_worlds_aside(scene: Any) -> None:
    """The day hands over the user's world, so that removing the day leaves the sky alone."""
    earlier = {scene.get(_OWN), scene.get(_DAYS)}
    scene.pop(_DAYS, None)
    if has_day(scene) and reads_daylight(scene.world):
        scene[_DAYS] = scene.world
        restore_world(scene)
    scene[_OWN] = scene.world
    for world in earlier:
        _let_go(world)


def _let_go(world: Any) -> None:
    if world and world.users == 0:
        if _MARK in world or PART in world:
            bpy.data.worlds.remove(world)
        else:
            world.use_fake_user = True


def _new_world(group: Any) -> Any:
    world: Any = bpy.data.worlds.new("RP Sky")
    world[_MARK] = True
    # Its light is even, so there is nothing for Cycles to aim at.
    world.cycles.sampling_method = "NONE"
    sheet = Sheet(world.node_tree)
    sheet.tree.nodes.clear()
    sky = sheet.add("ShaderNodeGroup", node_tree=group, width=220)
    sheet.add("ShaderNodeOutputWorld", {"Surface": sky.outputs[0]})
    arrange(sheet.tree)
    return world
