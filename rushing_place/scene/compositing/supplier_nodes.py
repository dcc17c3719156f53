"""The nodes below a look's row, each of which is made once and found again by its role."""

from collections.abc import Callable, Mapping

from bpy.types import Node, NodeSocket, Scene, ViewLayer

from ...blender import originals
from ...blender.links import relink
from ...blender.names import RP_ROLE
from ...blender.originals import LOOK
from ...blender.tree_builder import TreeBuilder, socket_name
from ...effects.frame import FRAME_INPUTS
from ..library import library_group
from . import sharp_scene
from .host_tree import look_tree, with_role
from .layers import picture_layers
from .pass_switches import turn_on


def overlaid(scene: Scene, name: str, sources: list[NodeSocket | None]) -> NodeSocket | None:
    """One pass from those of the picture's layers: that of the layer which each pixel shows."""
    layers, result = picture_layers(scene), sources[0]
    depth = render_node(scene, 0).outputs.get("Depth") if layers[1:] else None
    for index, (overlay, source) in enumerate(zip(layers[1:], sources[1:], strict=True), 1):
        for each in (layers[0], overlay):
            originals.hold(each.layer, LOOK, {"use_pass_z": True})
        depth = depth or render_node(scene, 0).outputs["Depth"]
        front, choice = render_node(scene, index).outputs, group_node(scene, f"in_front:{index}")
        feed(choice, {"Alpha": front["Alpha"], "Depth": front["Depth"], "Depth Behind": depth})
        originals.set_by_path(choice.inputs["By Depth"], "default_value", overlay.by_depth)
        depth = choice.outputs["Depth"]
        in_front = choice.outputs["In Front"]
        if name.endswith("_id"):
            node = group_node(scene, f"numbers_over:{index} {name}")
            feed(node, {"Front": source, "Behind": result, "In Front": in_front})
            originals.set_by_path(node.inputs["By Depth"], "default_value", overlay.by_depth)
            result = node.outputs[0]
        else:
            result = either(scene, f"over:{index} {name}", in_front, result, source)
    return result


def role_of(node: Node) -> str:
    return node.get(RP_ROLE, "").partition(":")[0]


def sharp_of(scene: Scene) -> Scene | None:
    return sharp_scene.ensure_sharp_scene(scene) if sharp_scene.is_blurred(scene) else None


def render_pass(scene: Scene, sharp: Scene | None, name: str, output: str) -> NodeSocket | None:
    return of_picture(scene, sharp, name, lambda render: render.outputs.get(output))


def of_picture(
    scene: Scene, sharp: Scene | None, name: str, take: Callable[[Node], NodeSocket | None]
) -> NodeSocket | None:
    """A pass of the picture's layers or, if there is one, of the sharp scene."""
    renders = [render_node(scene, index) for index in range(len(picture_layers(scene)))]
    own = overlaid(scene, name, [take(each) for each in renders])
    if sharp is None:
        return own
    # A viewport cannot read another scene. It finds no depth there, and keeps its own passes.
    turn_on(sharp.view_layers[0], [FRAME_INPUTS["depth"]])
    theirs = layer_node(scene, "sharp", sharp.view_layers[0])
    has_sharp = supplier(
        scene, "has_sharp", lambda builder: builder.math("GREATER_THAN", 0, 0).node
    )
    relink(theirs.outputs["Depth"], has_sharp.inputs[0])
    return either(scene, f"sharp_{name}", has_sharp.outputs[0], own, take(theirs))


def either(
    scene: Scene, role: str, choice: NodeSocket, off: NodeSocket | None, on: NodeSocket | None
) -> NodeSocket | None:
    if (given := on or off) is None:
        return None
    kind = {"VALUE": "FLOAT", "RGBA": "RGBA"}.get(given.type, "VECTOR")
    mix = supplier(scene, role, lambda builder: builder.add("ShaderNodeMix", data_type=kind))
    sockets = [socket for socket in mix.inputs if socket.enabled]
    for source, socket in zip((choice, off, on), sockets, strict=True):
        relink(source, socket)
    return next(socket for socket in mix.outputs if socket.enabled)


def supplier(scene: Scene, role: str, make: Callable[[TreeBuilder], Node]) -> Node:
    tree = look_tree(scene)
    if (found := with_role(tree, role)) is None:
        found = make(TreeBuilder(tree))
        found[RP_ROLE], found.label = role, socket_name(role.replace(":", " "))
    return found


def group_node(scene: Scene, role: str) -> Node:
    kind, key = "CompositorNodeGroup", role.partition(":")[0]
    return supplier(scene, role, lambda builder: builder.add(kind, node_tree=library_group(key)))


def feed(node: Node, sources: Mapping[str, NodeSocket | None]) -> None:
    for name, source in sources.items():
        relink(source, node.inputs[name])


def through(scene: Scene, role: str, sources: Mapping[str, NodeSocket | None]) -> NodeSocket:
    feed(node := group_node(scene, role), sources)
    return node.outputs[0]


def numbered(role: str, index: int) -> str:
    return f"{role}:{index}" if index else role


def render_node(scene: Scene, index: int) -> Node:
    return layer_node(scene, numbered("passes", index), picture_layers(scene)[index].layer)


def layer_node(scene: Scene, role: str, layer: ViewLayer) -> Node:
    kind = "CompositorNodeRLayers"
    node = supplier(scene, role, lambda builder: builder.add(kind, scene=scene, show_preview=False))
    if node.scene != layer.id_data:
        node.scene = layer.id_data
    if node.layer != layer.name:
        node.layer = layer.name
    return node
