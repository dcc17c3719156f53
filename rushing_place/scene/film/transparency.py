"""Whether a shot's frames need an alpha channel."""

from bpy.types import Scene

from ...blender.keyframes import is_animated
from ..compositing.stack import effect_nodes
from ..look import has_look, read_look


def has_alpha(scene: Scene) -> bool:
    """On any frame: its film is transparent, or the paper of its look."""
    if scene.render.film_transparent or not has_look(scene):
        return scene.render.film_transparent
    switches = filter(None, (node.inputs.get("Clear Paper") for node in effect_nodes(scene)))
    return read_look(scene).has_clear_paper() or any(map(is_animated, switches))
