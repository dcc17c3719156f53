"""Whether a shot's frames need an alpha channel, and what they lie on where there is none."""

from collections.abc import Sequence

from bpy.types import NodeSocket, Scene

from ...blender.keyframes import is_animated
from ...blender.originals import keeping_frame
from ...effects.look_paper import BLACK, Bytes, paper_of
from ..compositing.stack import effect_nodes
from ..compositing.titles import cuts_alpha
from ..look import has_look, read_look


def is_cut_out(scene: Scene) -> bool:
    """Before any look: its film is transparent, or its compositor cuts it."""
    return scene.render.film_transparent or cuts_alpha(scene)


def has_alpha(scene: Scene) -> bool:
    """On any frame: it is cut out, or its paper is clear."""
    is_clear = is_cut_out(scene)
    if is_clear or not has_look(scene):
        return is_clear
    switches = sockets_named(scene, "Clear Paper")
    return read_look(scene).has_clear_paper() or any(map(is_animated, switches))


def papers_on(scene: Scene, frames: Sequence[int]) -> list[Bytes]:
    """The look's paper on each of these frames."""
    if not has_look(scene):
        return [BLACK] * len(frames)
    if not any(map(is_animated, sockets_named(scene, "Enabled", "Paper", "Tint"))):
        return [paper_of(read_look(scene))] * len(frames)
    papers = []
    with keeping_frame(scene):
        for frame in frames:
            scene.frame_set(frame)
            papers.append(paper_of(read_look(scene)))
    return papers


def sockets_named(scene: Scene, *names: str) -> list[NodeSocket]:
    nodes = effect_nodes(scene) if has_look(scene) else []
    return [node.inputs[name] for node in nodes for name in names if name in node.inputs]
