"""Supplying effects with what they read of the frame: passes, the camera, the pixel's shape."""

from functools import partial

from bpy.types import Node, NodeSocket, Scene

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.drivers import Read, drive, scene_path
from ...blender.links import relink
from ...blender.names import (
    RP_CONTROL,
    RP_HULL,
    RP_REST_COARSE,
    RP_REST_FINE,
    RP_REST_OFFSET,
    RP_ROLE,
)
from ...blender.originals import LOOK
from ...blender.tree_builder import TreeBuilder, socket_name
from ...effects.frame import FRAME_INPUTS
from ...effects.passes.declaration import Pass
from ...effects.passes.ingredients import INGREDIENTS
from ...pixel.values import Value
from ..library import library_group
from . import colour_mending, distortions, mending, rest_layer, sharp_scene, white_balance
from .extra_layers import FOR_EXTRA_LAYERS, extra_layers
from .host_tree import look_tree
from .layers import picture_layers
from .mattes import rendered_names
from .pass_switches import has_passes, turn_off_unread, turn_on
from .plain_sky import follow_sky
from .rest_objects import keep_objects_told
from .subject import subject_of
from .supplier_nodes import (
    feed,
    group_node,
    numbered,
    of_picture,
    render_pass,
    role_of,
    sharp_of,
    supplier,
    through,
)
from .survey import survey
from .tone import exposure_output, look_exposure

_DECLARED = INGREDIENTS | FRAME_INPUTS
_SUPPLIERS = {
    *("rest", "rest_layer", "has_sharp", "sharp", "passes", "camera", "pixel_aspect", "crop"),
    *("in_front", "over", "numbers_over", "frame_number", "sharp_offset", "control"),
    *("veil", "sky"),
    *distortions.ROLES,
    *mending.ROLES,
    *white_balance.ROLES,
    *(role for name in _DECLARED for role in (f"sharp_{name}", f"{name}_pass", f"{name}_estimate")),
}
"""Their roles. Where there are several of one, each has its own suffix after a colon."""
_AOV_READERS = {RP_CONTROL: "control", RP_REST_COARSE: "rest", RP_REST_FINE: "rest"}


def supply(scene: Scene, name: str) -> NodeSocket | None:
    """The output socket for a frame input, or None if the engine cannot give it."""
    declared = _DECLARED[name]
    if declared.varies and not (declared.output or has_passes(scene)):
        return _estimated(scene, declared)
    source = _as_rendered(scene, name)
    return with_picture(scene, name, source) if declared.varies else source


def with_picture(scene: Scene, name: str, source: NodeSocket | None) -> NodeSocket | None:
    """A pass of the render, moved as the user's nodes move the picture."""
    return distortions.distorted(scene, name, source, partial(_as_rendered, scene, "depth"))


def _as_rendered(scene: Scene, name: str) -> NodeSocket | None:
    declared = _DECLARED[name]
    if declared.output and not has_passes(scene):
        return _declared_pass(scene, declared)
    if declared.output or declared.formula:
        mend = colour_mending.mended_colour if name in colour_mending.PASSES else mending.mended
        return mend(scene, name, _declared_pass(scene, declared))
    if name == "frame_number":
        time = supplier(scene, name, lambda builder: builder.add("CompositorNodeSceneTime"))
        return time.outputs["Frame"]
    if name == "subject":
        return _subject(scene)
    if name == "particles":
        return _particles(scene)
    if name == "hull":
        return _hull(scene)
    if name == "pixel_aspect":
        return supplier(scene, name, _pixel_aspect).outputs[0]
    if name == "rest":
        return _rest(scene)
    if name == "control":
        return _control(scene)
    if name.startswith("cut_"):
        crop = group_node(scene, "crop")
        relink(look_exposure(scene).node.outputs[0], crop.inputs[0])
        return crop.outputs[socket_name(name)]
    camera = group_node(scene, "camera")
    if socket_name(name) not in camera.outputs:  # An earlier release's group gave fewer.
        camera.node_tree = library_group("camera")
    return camera.outputs[socket_name(name)]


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
    roles = set(map(role_of, tree.nodes))
    for layer in (each for host in hosts for each in rest_layer.rest_layers(host)):
        for name in (name for name, reader in _AOV_READERS.items() if reader not in roles):
            keep_aov(layer, name, False)
    keep_objects_told()
    if not hosts:
        originals.release(scene, LOOK, only=FOR_EXTRA_LAYERS)
    turn_off_unread(scene)


def _estimated(scene: Scene, declared: Pass[Value]) -> NodeSocket | None:
    """Workbench has only depth. As for footage, colour and light are estimated from the picture."""
    if not (declared.estimate and (exposure := exposure_output(scene))):
        return None
    picture = exposure.node.outputs["Image"]
    return through(scene, f"{declared.name}_estimate", {"Picture": picture})


def _declared_pass(scene: Scene, declared: Pass[Value]) -> NodeSocket | None:
    facts = _facts_for(scene, declared)
    read = [INGREDIENTS[name] for name in declared.ingredients_given(facts)] or [declared]
    for overlay in picture_layers(scene):
        turn_on(overlay.layer, read)
    if sharp := sharp_of(scene) if declared.is_sharp else None:
        turn_on(sharp.view_layers[0], read)
    if not declared.formula:
        return render_pass(scene, sharp, declared.name, declared.output)

    def source(render: Node, ingredient: Pass[Value]) -> NodeSocket | None:
        if ingredient.name == "veil":
            return supplier(scene, ingredient.name, _veil).outputs[0]
        if ingredient.name == "sky":
            return _sky(scene)
        if ingredient.name == "furthest":
            has_cards = survey(scene).sights.cards.soft and _as_rendered(scene, "depth")
            return mending.furthest(scene) if has_cards else None
        if ingredient.name == "caught":
            has_any = survey(scene).sights.catchers
            return mending.caught(scene, render) if has_any else None
        if ingredient.name == "picture" and declared.name == "surface_colour":
            return render.outputs.get(_with_open_sky(scene))
        if ingredient.name == "exposure":
            return exposure_output(scene)
        if ingredient.name == mending.MATTES.get(declared.name):
            return mending.without_faint(scene, render, ingredient.output)
        return render.outputs.get(ingredient.output)

    has_hue = declared.name in colour_mending.PASSES

    def worked_out(render: Node) -> NodeSocket:
        node = group_node(scene, f"{declared.name}_pass:{render[RP_ROLE]}")
        for name, each in INGREDIENTS.items():
            if socket := node.inputs.get(socket_name(name)):
                found = source(render, each) if each in read else None
                relink(white_balance.balanced(scene, name, found) if has_hue else found, socket)
                if name in facts:
                    originals.set_by_path(socket, "default_value", facts[name])
        return node.outputs[0]

    return of_picture(scene, sharp, declared.name, worked_out)


def _with_open_sky(scene: Scene) -> str:
    """The pass that gives the sky its colour. The picture would keep half of Freestyle's lines."""
    sights = survey(scene).sights
    is_plain = not (sights.has_air or sights.catchers)
    return "Environment" if sights.has_freestyle and is_plain else "Image"


def _facts_for(scene: Scene, declared: Pass[Value]) -> dict[str, bool]:
    """An earlier release's group may lack a switch. It then reads all that lies behind it."""
    facts = survey(scene).sights.facts
    for node in look_tree(scene).nodes:
        if role_of(node) == f"{declared.name}_pass":
            facts |= {name: True for name in facts if socket_name(name) not in node.inputs}
    return facts


def _subject(scene: Scene) -> NodeSocket | None:
    names = rendered_names(subject_of(scene))
    return mending.subject_matte(scene, names) if names else None


def _particles(scene: Scene) -> NodeSocket | None:
    """The leader of a flock may be what the rest are copies of."""
    names = sorted({*survey(scene).sights.particles} - {*rendered_names(subject_of(scene))})
    return mending.sharp_matte(scene, "particles", names) if names else None


def _hull(scene: Scene) -> NodeSocket | None:
    """The picture's layers have this pass only while the scene has mesh outlines."""
    has_hulls = any(RP_HULL in each.layer.aovs for each in picture_layers(scene))
    if sharp := sharp_of(scene):
        keep_aov(sharp.view_layers[0], RP_HULL, has_hulls)
    return render_pass(scene, sharp, "hull", RP_HULL) if has_hulls else None


def _rest(scene: Scene) -> NodeSocket | None:
    """From the first extra layer that sees the pixel's surface, and failing that from the world."""
    layers = extra_layers(scene)
    depth, rest = _as_rendered(scene, "depth"), _as_rendered(scene, "position")
    offset = None
    if survey(scene).sights.finishes.has_offsets:
        offset = render_pass(scene, sharp_of(scene), "offset", RP_REST_OFFSET)
    for index, layer in reversed(list(enumerate(layers))):
        node = group_node(scene, numbered("rest", index))
        feed(node, {"Depth": depth, "Position": rest, "Offset": offset})
        feed(node, _rest_of_layer(scene, layer, takes_emitted="Emitted" in node.inputs))
        rest, offset = node.outputs[0], None
    return rest


def _rest_of_layer(
    scene: Scene, render: Node, *, takes_emitted: bool
) -> dict[str, NodeSocket | None]:
    """The layer's picture is rendered anyway, so it takes the place of an AOV where it can.

    The group of release 0.1.0 has no socket for that.
    """
    layer, sights = render.scene.view_layers[render.layer], survey(scene).sights
    is_emitted = takes_emitted and sights.can_emit_rest
    keep_aov(layer, RP_REST_COARSE, not is_emitted, "COLOR")
    keep_aov(layer, RP_REST_FINE, sights.is_eevee or sights.has_clumps)
    if fine := layer.aovs.get(RP_REST_FINE):  # In Cycles it is only a sign.
        originals.set_by_path(fine, "type", "COLOR" if sights.is_eevee else "VALUE")
    names = {"Layer Depth": "Depth", "Coarse": RP_REST_COARSE, "Fine": RP_REST_FINE}
    found = {name: render.outputs.get(output) for name, output in names.items()}
    if takes_emitted:
        found["Emitted"] = render.outputs["Image"] if is_emitted else None
    return found


def _control(scene: Scene) -> NodeSocket | None:
    """From the first extra layer that sees the pixel's surface."""
    depth, control = _as_rendered(scene, "depth"), None
    for index, layer in reversed(list(enumerate(extra_layers(scene)))):
        keep_aov(layer.scene.view_layers[layer.layer], RP_CONTROL, True, "COLOR")
        node = group_node(scene, numbered("control", index))
        feed(node, {"Depth": depth, "Layer Depth": layer.outputs["Depth"], "Behind": control})
        feed(node, {"Painted": layer.outputs[RP_CONTROL]})
        control = node.outputs[0]
    return control


def _sky(scene: Scene) -> NodeSocket | None:
    if not ((sky := survey(scene).sights.plain_sky) and sky.world):
        return None
    vector = supplier(scene, "sky", lambda builder: builder.add("ShaderNodeCombineXYZ"))
    follow_sky(scene, sky, vector)
    return vector.outputs[0]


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
