"""Giving the passes that hold light the white balance that a look gives the picture.

Its values are copied. A driver that read its own tree would be a cycle to Blender.
"""

from bpy.types import NodeSocket, Scene

from ...backends.compositor.ends import BALANCE_INPUTS
from ...blender.keyframes import Channel, follow_animation, following_digest
from ...blender.links import relink
from ...effects.passes.ingredients import LIGHTS
from .supplier_nodes import group_node, supplier
from .tone import balance_node

ROLES = ("balance", "balance_values")


def balanced(scene: Scene, name: str, source: NodeSocket | None) -> NodeSocket | None:
    """The ingredient of this name, or what stands in for it."""
    if name not in LIGHTS or source is None or not (channels := _channels(scene)):
        return source
    values = supplier(scene, "balance_values", lambda builder: builder.add("ShaderNodeCombineXYZ"))
    for own, copy in zip(channels, map(Channel.of, values.inputs), strict=True):
        follow_animation(scene, own, copy)
    node = group_node(scene, f"balance:{source.node.name} {source.name}")
    relink(source, node.inputs["Light"])
    relink(values.outputs[0], node.inputs["Balance"])
    return node.outputs[0]


def balance_digests(scene: Scene) -> list[str]:
    """They change when the copies must."""
    return [*map(following_digest, _channels(scene))]


def _channels(scene: Scene) -> list[Channel]:
    if (node := balance_node(scene)) is None or node.mute:
        return []
    sockets = {each.identifier: each for each in node.inputs}
    return [Channel.of(sockets[name]) for name in BALANCE_INPUTS]
