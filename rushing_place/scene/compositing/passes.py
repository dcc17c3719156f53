"""Supplying effects with what they read of the frame: passes, the camera, the pixel's shape."""

from collections.abc import Callable

import bpy
from bpy.types import Node, NodeSocket, Scene, ViewLayer

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.drivers import Read, drive, scene_path
from ...blender.links import relink
from ...blender.names import RP_HULL, RP_REST_COARSE, RP_REST_FINE, RP_REST_OFFSET, RP_ROLE
from ...blender.originals import LOOK
from ...blender.tree_builder import TreeBuilder, socket_name
from ...effects.frame import FRAME_INPUTS
from ...effects.passes.declaration import Pass
from ...effects.passes.ingredients import INGREDIENTS
from ...pixel.values import Value
from ..library import library_group
from . import rest_layer, rest_objects, sharp_scene
from .host_tree import look_node, look_tree, with_role
from .layers import picture_layers
from .pass_switches import turn_off_unread, turn_on
from .subject import subject_mattes
from .tone import exposure_output

_DECLARED = INGREDIENTS | FRAME_INPUTS
_SUPPLIERS = {
    *("rest", "rest_layer", "has_sharp", "sharp", "passes", "camera", "pixel_aspect", "crop"),
    *("past_panes", "in_front", "over", "frame_number", "veil", "sharp_offset"),
    *(role for name in _DECLARED for role in (f"sharp_{name}", f"{name}_pass")),
}
"""Their roles. Where there are several of one, each has its own suffix after a colon."""
# Cycles can scramble a layer's AOVs if it keeps its data from a layer with other passes.
_FOR_EXTRA_LAYERS = {"render.use_persistent_data": False, "render.use_single_layer": False}


def supply(scene: Scene, name: str) -> NodeSocket | None:
    """The output socket for a frame input, or None if the engine cannot give it."""
    declared = _DECLARED[name]
    if name == "depth":
        return _past_panes(scene, _declared_pass(scene, declared))
    if declared.output or declared.formula:
        return _declared_pass(scene, declared)
    if name == "frame_number":
        time = _supplier(scene, name, lambda builder: builder.add("CompositorNodeSceneTime"))
        return time.outputs["Frame"]
    if name == "subject":
        return overlaid(scene, name, mattes) if (mattes := subject_mattes(scene)) else None
    if name == "hull":
        return _hull(scene)
    if name == "pixel_aspect":
        return _supplier(scene, name, _pixel_aspect).outputs[0]
    if name == "rest":
        return _rest(scene)
    if name.startswith("cut_"):
        crop = _group(scene, "crop")
        relink(look_node(look_tree(scene), "displayed").outputs[0], crop.inputs[0])
        return crop.outputs[socket_name(name)]
    camera = _group(scene, "camera")
    if socket_name(name) not in camera.outputs:  # An earlier release's group gave fewer.
        camera.node_tree = library_group("camera")
    return camera.outputs[socket_name(name)]


def overlaid(scene: Scene, name: str, sources: list[NodeSocket | None]) -> NodeSocket | None:
    """One pass from those of the picture's layers: that of the layer which each pixel shows."""
    layers, result = picture_layers(scene), sources[0]
    depth = _render(scene, 0).outputs.get("Depth") if layers[1:] else None
    for index, (overlay, source) in enumerate(zip(layers[1:], sources[1:], strict=True), 1):
        for each in (layers[0], overlay):
            originals.hold(each.layer, LOOK, {"use_pass_z": True})
        depth = depth or _render(scene, 0).outputs["Depth"]
        front, choice = _render(scene, index).outputs, _group(scene, f"in_front:{index}")
        _feed(choice, {"Alpha": front["Alpha"], "Depth": front["Depth"], "Depth Behind": depth})
        originals.set_by_path(choice.inputs["By Depth"], "default_value", overlay.by_depth)
        depth = choice.outputs["Depth"]
        result = _chosen(scene, f"over:{index} {name}", choice.outputs["In Front"], result, source)
    return result


def drop_unused_suppliers(scene: Scene) -> None:
    tree = look_tree(scene)
    while unused := [
        node
        for node in tree.nodes
        if role_of(node) in (*_SUPPLIERS, "mask", "texture")
        and not any(output.is_linked for output in node.outputs)
    ]:
        for node in unused:
            tree.nodes.remove(node)
    if not any(role_of(node) == "sharp" for node in tree.nodes):
        sharp_scene.remove_sharp_scene(scene)
    hosts = [node.scene for node in tree.nodes if role_of(node) == "rest_layer"]
    for host in (scene, sharp_scene.find_sharp_scene(scene)):
        if host and host not in hosts:
            rest_layer.remove_rest_layers(host, keep_offset=bool(hosts))
    if not hosts:
        keep_objects_told()
        originals.release(scene, LOOK, only=_FOR_EXTRA_LAYERS)
    turn_off_unread(scene)


def keep_objects_told() -> None:
    """Scenes share objects, so theirs keep what the extra layers need until the last one goes."""
    scenes = [each for each in bpy.data.scenes if not each.library]
    rest_objects.tell_objects(any(map(rest_layer.rest_layers, scenes)))


def role_of(node: Node) -> str:
    return node.get(RP_ROLE, "").partition(":")[0]


def _sharp(scene: Scene) -> Scene | None:
    return sharp_scene.ensure_sharp_scene(scene) if sharp_scene.is_blurred(scene) else None


def _declared_pass(scene: Scene, declared: Pass[Value]) -> NodeSocket | None:
    read = [INGREDIENTS[name] for name in declared.ingredients] or [declared]
    for overlay in picture_layers(scene):
        turn_on(overlay.layer, read)
    if sharp := _sharp(scene) if declared.is_sharp else None:
        turn_on(sharp.view_layers[0], [*read, FRAME_INPUTS["depth"]])
    if not declared.formula:
        return _pass(scene, sharp, declared.name, declared.output)

    def worked_out(render: Node) -> NodeSocket:
        node = _group(scene, f"{declared.name}_pass:{render[RP_ROLE]}")
        for each in read:
            source = render.outputs.get(each.output)
            if each.name == "veil":
                source = _supplier(scene, each.name, _veil).outputs[0]
            if each.name == "exposure":
                source = exposure_output(scene)
            relink(source, node.inputs[socket_name(each.name)])
        return node.outputs[0]

    return _of_picture(scene, sharp, declared.name, worked_out)


def _pass(scene: Scene, sharp: Scene | None, name: str, output: str) -> NodeSocket | None:
    return _of_picture(scene, sharp, name, lambda render: render.outputs.get(output))


def _of_picture(
    scene: Scene, sharp: Scene | None, name: str, take: Callable[[Node], NodeSocket | None]
) -> NodeSocket | None:
    """A pass of the picture's layers or, if there is one, of the sharp scene."""
    renders = [_render(scene, index) for index in range(len(picture_layers(scene)))]
    own = overlaid(scene, name, [take(each) for each in renders])
    if sharp is None:
        return own
    # A viewport cannot read another scene. It finds no depth there, and keeps its own passes.
    theirs = _layers(scene, "sharp", sharp.view_layers[0])
    has_sharp = _supplier(
        scene, "has_sharp", lambda builder: builder.math("GREATER_THAN", 0, 0).node
    )
    relink(theirs.outputs["Depth"], has_sharp.inputs[0])
    return _chosen(scene, f"sharp_{name}", has_sharp.outputs[0], own, take(theirs))


def _chosen(
    scene: Scene, role: str, choice: NodeSocket, off: NodeSocket | None, on: NodeSocket | None
) -> NodeSocket | None:
    if (either := on or off) is None:
        return None
    kind = "FLOAT" if either.type == "VALUE" else "VECTOR"
    mix = _supplier(scene, role, lambda builder: builder.add("ShaderNodeMix", data_type=kind))
    sockets = [socket for socket in mix.inputs if socket.enabled]
    for source, socket in zip((choice, off, on), sockets, strict=True):
        relink(source, socket)
    return next(socket for socket in mix.outputs if socket.enabled)


def _supplier(scene: Scene, role: str, make: Callable[[TreeBuilder], Node]) -> Node:
    tree = look_tree(scene)
    if (found := with_role(tree, role)) is None:
        found = make(TreeBuilder(tree))
        found[RP_ROLE], found.label = role, socket_name(role.replace(":", " "))
    return found


def _group(scene: Scene, role: str) -> Node:
    kind, key = "CompositorNodeGroup", role.partition(":")[0]
    return _supplier(scene, role, lambda builder: builder.add(kind, node_tree=library_group(key)))


def _feed(node: Node, sources: dict[str, NodeSocket | None]) -> None:
    for name, source in sources.items():
        relink(source, node.inputs[name])


def _numbered(role: str, index: int) -> str:
    return f"{role}:{index}" if index else role


def _render(scene: Scene, index: int) -> Node:
    return _layers(scene, _numbered("passes", index), picture_layers(scene)[index].layer)


def _layers(scene: Scene, role: str, layer: ViewLayer) -> Node:
    kind = "CompositorNodeRLayers"
    node = _supplier(
        scene, role, lambda builder: builder.add(kind, scene=scene, show_preview=False)
    )
    if node.scene != layer.id_data:
        node.scene = layer.id_data
    if node.layer != layer.name:
        node.layer = layer.name
    return node


def _hull(scene: Scene) -> NodeSocket | None:
    """The picture's layers have this pass only while the scene has mesh outlines."""
    has_hulls = any(RP_HULL in each.layer.aovs for each in picture_layers(scene))
    if sharp := _sharp(scene):
        keep_aov(sharp.view_layers[0], RP_HULL, has_hulls)
    return _pass(scene, sharp, "hull", RP_HULL) if has_hulls else None


def _extra_layers(scene: Scene) -> list[Node]:
    shown, sharp = [each.layer for each in picture_layers(scene)], _sharp(scene)
    for layer in shown:
        rest_layer.ensure_offset(layer)
    rest_objects.tell_objects(True)
    beside = [sharp.view_layers[0]] if sharp else shown
    count = 1 + any(rest_objects.see_through(scene))
    layers = rest_layer.ensure_rest_layers(sharp or scene, beside, count)
    originals.hold(scene, LOOK, _FOR_EXTRA_LAYERS)
    return [_layers(scene, _numbered("rest_layer", at), each) for at, each in enumerate(layers)]


def _past_panes(scene: Scene, depth: NodeSocket | None) -> NodeSocket | None:
    if not rest_objects.see_through(scene).has_panes:
        return depth
    first, second = (each.outputs for each in _extra_layers(scene))
    node = _group(scene, "past_panes")
    _feed(node, {"Pane": first["Image"], "Pane Depth": first["Depth"]})
    _feed(node, {"Depth": depth, "Depth Behind": second["Depth"]})
    return node.outputs[0]


def _rest(scene: Scene) -> NodeSocket | None:
    """From the first extra layer that sees the pixel's surface, and failing that from the world."""
    layers = _extra_layers(scene)
    depth, rest = supply(scene, "depth"), supply(scene, "position")
    offset = _pass(scene, _sharp(scene), "offset", RP_REST_OFFSET)
    for index, layer in reversed(list(enumerate(layers))):
        node = _group(scene, _numbered("rest", index))
        _feed(node, {"Depth": depth, "Position": rest, "Offset": offset})
        names = {"Layer Depth": "Depth", "Coarse": RP_REST_COARSE, "Fine": RP_REST_FINE}
        _feed(node, {name: layer.outputs.get(output) for name, output in names.items()})
        rest, offset = node.outputs[0], None
    return rest


def _veil(builder: TreeBuilder) -> Node:
    made = builder.add("ShaderNodeCombineXYZ")
    density = Read(None, scene_path("haze_density"))
    for index, socket in enumerate(made.inputs):
        colour = Read(None, scene_path("haze_colour", index))
        drive(socket, "default_value", -1, "colour * (density > 0)", colour=colour, density=density)
    return made


def _pixel_aspect(builder: TreeBuilder) -> Node:
    made = builder.add("ShaderNodeValue")
    made.outputs[0].default_value = 1
    x, y = (Read(None, f"render.pixel_aspect_{axis}", 1) for axis in "xy")
    drive(made.outputs[0], "default_value", -1, "x / y", x=x, y=y)
    return made
