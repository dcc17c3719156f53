"""The head of a look: nodes that do what the scene's colour management did.

The Tone panel shows them, so what the user sets there is handed back when the look goes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import bpy
from bpy.types import (
    ColorManagedViewSettings,
    CurveMapping,
    ImageFormatSettings,
    Node,
    NodeSocket,
    Scene,
)

from ...blender import keyframes, originals
from ...blender.colour_spaces import DISPLAYS, choose
from ...blender.keyframes import Channel, animation_digest
from ...blender.links import source_of
from ...blender.names import RP_FITTED, RP_KEY, RP_ROLE, RP_TAKEN
from ...blender.tree_builder import TreeBuilder
from ...errors import UserError
from ..library import library_group
from .host_tree import find_look_tree, with_role

DISPLAY = "display_settings.display_device"
VIEW, CONTRAST = "view_settings.view_transform", "view_settings.look"
VIEW_NUMBERS = ("exposure", "gamma", "white_balance_temperature", "white_balance_tint")
_BALANCE = "White Balance"

_CURVE_SETTINGS = [
    "tone",
    "extend",
    "use_clip",
    "clip_min_x",
    "clip_min_y",
    "clip_max_x",
    "clip_max_y",
]


class View(NamedTuple):
    display: str
    transform: str
    look: str

    @classmethod
    def of(cls, owner: Scene | ImageFormatSettings | Node) -> "View":
        """That of a scene, an image format or a Convert to Display node."""
        return cls(*map(owner.path_resolve, (DISPLAY, VIEW, CONTRAST)))

    def give_to(self, owner: Scene | ImageFormatSettings | Node) -> None:
        choose(owner.display_settings, "display_device", (self.display,))
        choose(owner.view_settings, "view_transform", (self.transform,))
        choose(owner.view_settings, "look", (self.look,))

    def nearest_on(self, *displays: str) -> "View":
        """On the first of these displays that exists. Blender finds it when a scene's changes."""
        with probe_scene() as probe:
            self.give_to(probe)
            choose(probe.display_settings, "display_device", displays)
            return View.of(probe)


@contextmanager
def probe_scene() -> Iterator[Scene]:
    probe = bpy.data.scenes.new("Probe")
    try:
        yield probe
    finally:
        bpy.data.scenes.remove(probe)


def head_nodes(builder: TreeBuilder, scene: Scene) -> list[Node]:
    """Nodes that, in this order, do what the scene's colour management does on an sRGB display."""
    view = scene.view_settings
    nodes = []
    if view.use_curve_mapping:
        mapping = view.curve_mapping
        levels = {"Black Level": mapping.black_level[:], "White Level": mapping.white_level[:]}
        nodes.append(builder.add("CompositorNodeCurveRGB", levels, label="View Curves"))
        _copy_curves(mapping, nodes[-1].mapping)
    if view.use_white_balance:
        kind = "CompositorNodeColorBalance"
        nodes.append(builder.add(kind, {"Type": "White Point"}, label=_BALANCE))
        nodes[-1].output_whitepoint = (1, 1, 1)

    exposure = builder.add("CompositorNodeGroup", node_tree=library_group("exposure"))
    exposure.name = exposure.label = "Exposure"
    display = builder.add("CompositorNodeConvertToDisplay", label="View Transform", width=200)
    View.of(scene).nearest_on(*DISPLAYS).give_to(display)
    display[RP_TAKEN] = {"view": _view_text(View.of(display))}
    nodes += [exposure, display]

    beside = []
    if view.gamma != 1 or Channel(scene, "view_settings.gamma").live_curves():
        beside = [builder.add("ShaderNodeMath", {0: 1}, operation="DIVIDE", label="View Gamma")]
        nodes.append(builder.add("ShaderNodeGamma", {"Gamma": beside[0].outputs[0]}))

    for name, socket in _numbers(nodes + beside).items():
        keyframes.copy_animation(scene, Channel(scene, f"view_settings.{name}"), Channel.of(socket))
        digest = animation_digest(Channel.of(socket))
        socket.node[RP_TAKEN] = {**socket.node.get(RP_TAKEN, {}), name: digest}
    return nodes


def exposure_socket(scene: Scene) -> NodeSocket | None:
    """The look's own exposure, in stops."""
    return _numbers(_head(scene)).get("exposure")


def exposure_output(scene: Scene) -> NodeSocket | None:
    """The same for other nodes to read. Saving the passes of a shot with no look has one too."""
    tree = find_look_tree(scene)
    socket = _numbers(_head(scene) or [*(tree.nodes if tree else ())]).get("exposure")
    if socket is None:
        return None
    if "Exposure" not in (node := socket.node).outputs:  # The group of release 0.1.0 gave none.
        node.node_tree = library_group("exposure")
    return node.outputs["Exposure"]


def balance_node(scene: Scene) -> Node | None:
    """The one with the scene's white balance, also where passes are saved with no look."""
    if head := _head(scene):
        return _of_kind(head, "CompositorNodeColorBalance")
    exposure = exposure_output(scene)
    before = source_of(exposure.node.inputs[0]) if exposure else None
    return before.node if before and before.node.label == _BALANCE else None


def look_exposure(scene: Scene) -> NodeSocket:
    if (socket := exposure_socket(scene)) is None or view_transform_node(scene) is None:
        raise UserError("The look's first nodes are missing. Apply the look again.")
    return socket


def view_transform_node(scene: Scene) -> Node | None:
    """The node whose `view_settings` give the tone that effects see."""
    return _of_kind(_head(scene), "CompositorNodeConvertToDisplay")


def show_on_srgb(scene: Scene) -> None:
    """Effects read sRGB. Shots of release 0.1.0 kept the scene's own display here."""
    node = view_transform_node(scene)
    if node and View.of(node).display not in DISPLAYS:
        is_own = _is_view_untouched(scene, node)
        View.of(node).nearest_on(*DISPLAYS).give_to(node)
        node[RP_TAKEN] = {"view": _view_text(View.of(node)) if is_own else ""}


def add_fitted_stops(socket: NodeSocket, stops: float) -> None:
    """These belong to the look and go with it, unless the user then sets the exposure by hand."""
    total = _fitted_stops(socket) + stops
    keyframes.add_to_channel(Channel.of(socket), stops)
    socket.node[RP_FITTED] = {"stops": total, "digest": animation_digest(Channel.of(socket))}


def drop_fitted_stops(socket: NodeSocket) -> None:
    if stops := _fitted_stops(socket):
        add_fitted_stops(socket, -stops)


def is_exposure_by_hand(socket: NodeSocket) -> bool:
    """Whether it was changed since the look took it from the scene, or since the last fit."""
    taken = socket.node.get(RP_TAKEN, {}).get("exposure")  # Shots of release 0.1.0 have none.
    fitted = socket.node.get(RP_FITTED, {}).get("digest")
    is_known = animation_digest(Channel.of(socket)) in (taken, fitted)
    return bool(taken or fitted) and not is_known


def own_view(scene: Scene) -> View:
    """What the scene would have if its look were removed now."""
    own, node = _first_view(scene), view_transform_node(scene)
    if node is None or _is_view_untouched(scene, node):
        return own
    chosen = View.of(node)
    on_own = chosen.nearest_on(own.display)
    # Some views exist only on sRGB. The view was chosen last, so the display gives way.
    return on_own if on_own.nearest_on(chosen.display) == chosen else chosen


def copy_tone(scene: Scene, view: ColorManagedViewSettings, path: str) -> None:
    """Give view settings, which lie at this path in their data-block, all of the head's values."""
    head = _head(scene)
    for name, socket in _numbers(head).items():
        target = Channel(view.id_data, f"{path}.{name}")
        keyframes.copy_animation(scene, Channel.of(socket), target)
        keyframes.add_to_channel(target, -_fitted_stops(socket))
    _copy_curves_and_switches(head, view)


def copy_override(source: ImageFormatSettings, target: ImageFormatSettings) -> None:
    """All the colour settings that a format has for when it overrides the scene's, but no keys."""
    View.of(source).give_to(target)
    choose(target.linear_colorspace_settings, "name", (source.linear_colorspace_settings.name,))
    theirs, view = source.view_settings, target.view_settings
    for name in (*VIEW_NUMBERS, "use_white_balance", "use_curve_mapping"):
        setattr(view, name, getattr(theirs, name))
    if theirs.use_curve_mapping:
        _copy_view_curves(theirs, view)


def _copy_view_curves(source: ColorManagedViewSettings, target: ColorManagedViewSettings) -> None:
    for name in ("black_level", "white_level"):
        setattr(target.curve_mapping, name, getattr(source.curve_mapping, name))
    _copy_curves(source.curve_mapping, target.curve_mapping)


@contextmanager
def handing_back(scene: Scene) -> Iterator[None]:
    """The block restores the scene's own settings. What was changed in the head then wins."""
    head, view = _head(scene), own_view(scene)
    node = view_transform_node(scene)
    is_view_changed = node and not _is_view_untouched(scene, node)
    yield
    if is_view_changed:
        view.give_to(scene)
    for name, socket in _numbers(head).items():
        source, target = Channel.of(socket), Channel(scene, f"view_settings.{name}")
        keyframes.add_to_channel(source, -_fitted_stops(socket))
        # Shots of release 0.1.0 have no digests.
        taken = socket.node.get(RP_TAKEN, {}).get(name) or animation_digest(target)
        if animation_digest(source) != taken and not socket.is_linked:
            keyframes.unshare_actions(scene)
            for curve in keyframes.strip_curves(*target):
                curve.mute = True
            keyframes.copy_animation(scene, source, target)
            if not keyframes.keyed_curves(scene):
                keyframes.drop_empty_animation(scene)
    _copy_curves_and_switches(head, scene.view_settings)


def _head(scene: Scene) -> list[Node]:
    tree = find_look_tree(scene)
    if tree is None or with_role(tree, "finish") is None:
        return []
    return [node for node in tree.nodes if node.get(RP_ROLE) in ("head", "displayed")]


def _of_kind(nodes: list[Node], kind: str) -> Node | None:
    return next((node for node in nodes if node.bl_idname == kind), None)


def _numbers(head: list[Node]) -> dict[str, NodeSocket]:
    """The head's sockets, by the names of the view settings that they stand for."""
    found = {}
    for node in head:
        if node.type == "GROUP" and node.node_tree and node.node_tree.get(RP_KEY) == "exposure":
            found["exposure"] = node.inputs["Exposure"]
        elif node.bl_idname == "ShaderNodeMath":
            found["gamma"] = node.inputs[1]
        elif node.bl_idname == "CompositorNodeColorBalance":
            sockets = {socket.identifier: socket for socket in node.inputs}
            found["white_balance_temperature"] = sockets["Input Temperature"]
            found["white_balance_tint"] = sockets["Input Tint"]
    return found


def _fitted_stops(socket: NodeSocket) -> float:
    fitted = socket.node.get(RP_FITTED)
    is_as_fitted = fitted and fitted["digest"] == animation_digest(Channel.of(socket))
    return fitted["stops"] if is_as_fitted else 0


def _first_view(scene: Scene) -> View:
    return View(*(str(originals.original(scene, path)) for path in (DISPLAY, VIEW, CONTRAST)))


def _is_view_untouched(scene: Scene, node: Node) -> bool:
    return _view_text(View.of(node)) == node.get(RP_TAKEN, {}).get(
        "view", _view_text(_first_view(scene))
    )


def _view_text(view: View) -> str:
    return "|".join(view)


def _copy_curves_and_switches(head: list[Node], view: ColorManagedViewSettings) -> None:
    if balance := _of_kind(head, "CompositorNodeColorBalance"):
        view.use_white_balance = not balance.mute
    if curves := _of_kind(head, "CompositorNodeCurveRGB"):
        view.use_curve_mapping = True  # This makes the mapping, if there is none.
        view.curve_mapping.black_level = curves.inputs["Black Level"].default_value[:3]
        view.curve_mapping.white_level = curves.inputs["White Level"].default_value[:3]
        _copy_curves(curves.mapping, view.curve_mapping)
        view.use_curve_mapping = not curves.mute


def _copy_curves(source: CurveMapping, target: CurveMapping) -> None:
    for name in _CURVE_SETTINGS:
        setattr(target, name, getattr(source, name))
    for curve, copy in zip(source.curves, target.curves, strict=True):
        while len(copy.points) > len(curve.points):
            copy.points.remove(copy.points[1])
        while len(copy.points) < len(curve.points):
            copy.points.new(0.5, 0.5)
        for point, copied in zip(curve.points, copy.points, strict=True):
            copied.location, copied.handle_type = point.location, point.handle_type
    target.update()
