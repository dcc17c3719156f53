"""The painted sky as the scene's world. It comes and goes apart from the time of day."""

from pathlib import Path

from bpy.types import Node, NodeTree, Scene, World

from ...blender.names import RP_SKY
from ..lighting.day import has_day
from ..lighting.day_world import ensure_world
from ..lighting.worlds import SKY, hold_world, new_world, release_world, world_node
from .presets import load_element


def painted_sky(scene: Scene) -> Node | None:
    """The node that holds the sky's values, if that is the scene's world."""
    return world_node(scene, "sky")


def add_sky(scene: Scene, preset: str | Path = "") -> World:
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
    hold_world(scene, SKY, world)
    if has_day(scene):
        ensure_world(scene)


def remove_sky(scene: Scene) -> None:
    """Bring back the user's world or, while there is a day, the day's."""
    if painted_sky(scene) is None:
        return
    sky = scene.world
    release_world(scene, SKY, is_shown=True)
    if scene.world == sky:  # It came with the file, or with another scene's day.
        scene.world = None
    if has_day(scene):
        ensure_world(scene)


def _new_world(group: NodeTree) -> World:
    world = new_world("RP Sky", group)
    world[RP_SKY] = True
    return world
