"""The painted sky as the scene's world. It comes and goes apart from the time of day."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import NodeTree, Scene, World

from ...blender.names import RP_DAY_PART, RP_DAY_WORLD_BEFORE_SKY, RP_SKY, RP_WORLD_BEFORE_SKY
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ..library import key_of
from ..lighting.day import has_day
from ..lighting.day_world import ensure_world, reads_daylight, restore_world, use_world
from .presets import load_element


def painted_sky(scene: Scene) -> Any:
    """The node that holds the sky's values, if that is the scene's world."""
    nodes = scene.world.node_tree.nodes if scene.world else ()
    return next((n for n in nodes if n.type == "GROUP" and key_of(n.node_tree) == "sky"), None)


def add_sky(scene: Scene, preset: str | Path = "") -> Any:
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


def use_sky(scene: Scene, world: World) -> None:
    """Make this painted sky the scene's. The user's own world is kept for when it goes."""
    earlier = scene.world if painted_sky(scene) and scene.world.is_editable else None
    if earlier is None:
        _set_worlds_aside(scene)
    scene.world = world
    _let_go(earlier)
    if has_day(scene):
        ensure_world(scene)


def remove_sky(scene: Scene) -> None:
    """Bring back the user's world or, while there is a day, the day's."""
    if painted_sky(scene) is None:
        return
    sky, days = scene.world, scene.get(RP_DAY_WORLD_BEFORE_SKY)
    scene.world = scene.get(RP_WORLD_BEFORE_SKY)
    for key in (RP_WORLD_BEFORE_SKY, RP_DAY_WORLD_BEFORE_SKY):
        scene.pop(key, None)
    if has_day(scene):
        use_world(scene, days) if days else ensure_world(scene)
    _let_go(sky)
    _let_go(days)


def _set_worlds_aside(scene: Scene) -> None:
    """The day hands over the user's world, so that removing the day leaves the sky alone."""
    earlier = {scene.get(RP_WORLD_BEFORE_SKY), scene.get(RP_DAY_WORLD_BEFORE_SKY)}
    scene.pop(RP_DAY_WORLD_BEFORE_SKY, None)
    if has_day(scene) and reads_daylight(scene.world):
        scene[RP_DAY_WORLD_BEFORE_SKY] = scene.world
        restore_world(scene)
    scene[RP_WORLD_BEFORE_SKY] = scene.world
    for world in earlier:
        _let_go(world)


def _let_go(world: World) -> None:
    if world and world.users == 0:
        if RP_SKY in world or RP_DAY_PART in world:
            bpy.data.worlds.remove(world)
        else:
            world.use_fake_user = True


def _new_world(group: NodeTree) -> Any:
    world: Any = bpy.data.worlds.new("RP Sky")
    world[RP_SKY] = True
    # Its light is even, so there is nothing for Cycles to aim at.
    world.cycles.sampling_method = "NONE"
    builder = TreeBuilder(world.node_tree)
    builder.tree.nodes.clear()
    sky = builder.add("ShaderNodeGroup", node_tree=group, width=220)
    builder.add("ShaderNodeOutputWorld", {"Surface": sky.outputs[0]})
    arrange(builder.tree)
    return world
