"""The mask of an effect that is limited to the objects that its node points at."""

from bpy.types import Node, NodeSocket, Scene

from ...blender.links import source_of
from ...blender.names import RP_ROLE
from .layers import picture_layers
from .mattes import chosen, new_matte, picking, rendered_names
from .mending import mended_matte, past_air
from .pass_switches import has_passes
from .passes import with_picture
from .supplier_nodes import overlaid, role_of

_ENTRIES = {"past_air": "Matte", "distorted": "Pass"}
"""By role, the input through which a matte goes into a node that mends it."""


def matte_for(scene: Scene, node: Node) -> NodeSocket | None:
    """The output that gives this effect's mask, brought up to date, or None if it is empty."""
    names = rendered_names(chosen(node))
    if not (names and has_passes(scene)):
        return None
    count, mattes = len(picture_layers(scene)), _mattes(source_of(node.inputs["Mask"]))
    mattes += [new_matte(node.id_data, "mask", node.label) for _ in range(count - len(mattes))]
    own = overlaid(scene, node.name, picking(scene, mattes[:count], names))
    label = f"mask {node.name}"
    own = mended_matte(scene, label, names, past_air(scene, label, own))
    return with_picture(scene, label, own)


def _mattes(source: NodeSocket | None) -> list[Node]:
    """The Cryptomatte nodes behind a mask, from the back layer's to the front one's."""
    if source and (entry := _ENTRIES.get(role_of(source.node))):
        return _mattes(source_of(source.node.inputs[entry]))
    if source and role_of(source.node) in ("over", "front", "behind"):
        sides = [socket for socket in source.node.inputs if socket.enabled][1:]
        return [matte for socket in sides for matte in _mattes(source_of(socket))]
    return [source.node] if source and source.node.get(RP_ROLE) == "mask" else []
