"""A stock File Output node that writes a look's layers, and the nodes that take them apart.

The writer is the only record that layers are wanted. `effects/layering.py` explains the method.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import bpy
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender.colour_spaces import LINEAR, choose
from ...blender.links import relink, source_of
from ...blender.names import RP_FOLLOWED_FOLDER, RP_ROLE, RP_SUPPLIED
from ...blender.tree_builder import TreeBuilder, Wire, socket_name
from ...effects.look import Step
from ..library import library_group
from .host_tree import find_look_tree, look_node, with_role

LAYERS = "layers"
"""The folder that they go in, beside the frames."""
_WRITER, _PART = "layer_writer", "layer_part"
_SORTED = ("Colour", "Unlined", "Marked", "Lined", "Plated")
_BACKING = ("Fresh", "Sheet", "Marks", "Lines", "Margin")
_ENDINGS = bpy.path.extensions_image | bpy.path.extensions_movie  # type: ignore[attr-defined]


class Staged(NamedTuple):
    """An effect of the look, with its values."""

    node: Node
    step: Step

    @property
    def plates(self) -> list[str]:
        """The layers of those inks that it uses."""
        effect, values = self.step.effect, self.step.values
        inks = effect.plate_inks.items()
        return [layer for layer, ink in inks if effect.parameters[ink].matters(values)]

    @property
    def is_outdated(self) -> bool:
        """An earlier release's group gives no layers."""
        further = self.step.effect.whole_graph().keys() - self.step.effect.graph().keys()
        return any(socket_name(name) not in self.node.outputs for name in further)


def layer_writer(scene: Scene) -> Node | None:
    return with_role(find_look_tree(scene), _WRITER)


def is_of_layers(node: Node) -> bool:
    return node.get(RP_ROLE) in (_WRITER, _PART)


def add_writer(tree: NodeTree) -> Node:
    writer = TreeBuilder(tree).add(
        "CompositorNodeOutputFile", label="Layers", file_name="####", width=220
    )
    writer[RP_ROLE], writer[RP_FOLLOWED_FOLDER] = _WRITER, writer.directory
    settings = writer.format
    settings.media_type = "MULTI_LAYER_IMAGE"
    # In one part, which every compositor can read.
    settings.color_depth, settings.exr_codec, settings.use_exr_interleave = "16", "ZIP", True
    # Multiplying gives other colours in other primaries, so plates need these.
    settings.color_management = "OVERRIDE"
    choose(settings.linear_colorspace_settings, "name", LINEAR)
    return writer


def remove_writer(tree: NodeTree) -> None:
    for node in [each for each in tree.nodes if each.get(RP_ROLE) == _WRITER]:
        tree.nodes.remove(node)
    _remove_parts(tree)


def follow_output(scene: Scene, writer: Node) -> None:
    """Keep the layers beside the frames, and named as they are, until the user moves them."""
    name = re.split(r"[/\\]", scene.render.filepath)[-1]
    folder = scene.render.filepath.removesuffix(name)
    if writer.directory == writer.get(RP_FOLLOWED_FOLDER):
        stem, dot, ending = name.rpartition(".")
        if dot and f".{ending.lower()}" in _ENDINGS:  # Unlike the version in shot.v002
            name = stem
        wanted = f"{folder}{LAYERS}/", name if "#" in name else f"{name}####"
        if (writer.directory, writer.file_name) != wanted:
            writer.directory, writer.file_name = wanted
            writer[RP_FOLLOWED_FOLDER] = writer.directory


def link_layers(tree: NodeTree, stages: Sequence[Staged]) -> bool:
    """Make the writer's layers those of these effects. Returns whether that took new nodes."""
    writer = with_role(tree, _WRITER)
    stages = [each for each in stages if not each.node.mute]
    if writer is None or not stages:
        _remove_parts(tree)
        return False
    facts = [(each.node.name, each.node.outputs.keys(), each.plates) for each in stages]
    digest = f"{zlib.crc32(repr(facts).encode()):08x}"
    parts = [each for each in tree.nodes if each.get(RP_ROLE) == _PART]
    is_linked = all(_feeds(each.node, parts) for each in stages)
    if writer.get(RP_SUPPLIED) == digest and is_linked and writer.inputs[0].is_linked:
        return False
    _remove_parts(tree)
    builder = TreeBuilder(tree)
    layers = {"Combined": look_node(tree, "finish").outputs[0]}
    layers |= {name: _in_scene(builder, each) for name, each in _layers(builder, stages).items()}
    items = writer.file_output_items
    if items.keys() != list(layers):
        items.clear()
        for name in layers:
            items.new("RGBA", name)
    for name, source in layers.items():
        relink(source, writer.inputs[name])
    writer[RP_SUPPLIED] = digest
    return True


def _feeds(node: Node, parts: list[Node]) -> bool:
    sources = (source_of(socket) for part in parts for socket in part.inputs)
    return any(source and source.node == node for source in sources)


def _layers(builder: TreeBuilder, stages: Sequence[Staged]) -> dict[str, NodeSocket]:
    """From the bottom up, in linear Rec.709."""
    picture = stages[0].node.outputs["Image"]
    state: dict[str, Wire] = {"Colour": picture, "Unlined": picture}
    prints = [each for each in stages if each.plates]
    for stage in stages[1:]:
        # An earlier print is only the picture that a later one prints.
        is_print = stage in prints[-1:]
        given = stage.node.outputs
        wires = {name: given[name] for name in _BACKING if name in given}
        has_ground = "Ground" in given and (is_print or stage not in prints)
        wires |= {"Before": picture, "After": given["Image"]}
        wires["Ground"] = given["Ground" if has_ground else "Image"]
        flags = {"Marks": "Marks" in given, "Lines": "Lines" in given, "Plates": is_print}
        kinds = {f"Has {name}": float(has) for name, has in flags.items()}
        sorting = _part(builder, "sort_change", {**state, **wires, **kinds})
        state, picture = {name: sorting[name] for name in _SORTED}, given["Image"]

    plates, filtered = {}, None
    for stage in prints[-1:]:
        for layer in stage.plates:
            cover, ink = (stage.node.outputs[socket_name(n)] for n in (layer, f"{layer}_ink"))
            inked = {"Cover": cover, "Ink": ink, "Plated": state["Plated"], "Filtered": filtered}
            plate = _part(builder, "plate_layer", {"Picture": picture, **inked})
            # Nuke allows no space in a layer's name.
            plates[socket_name(layer).replace(" ", "")] = plate["Layer"]
            filtered = plate["Filtered"]
    lined = {"Beneath": state["Unlined"], "Cover": state.get("Lined")}
    lines = _part(builder, "peel_layer", {"Picture": picture, **lined})
    marked = {"Beneath": state["Colour"], "Cover": state.get("Marked"), "Filtered": filtered}
    marks = _part(builder, "peel_layer", {"Picture": lines["Beneath"], **marked})
    colour = _part(builder, "colour_layer", {"Picture": marks["Beneath"]})["Result"]
    return {"Colour": colour, **plates, "Marks": marks["Layer"], "Lines": lines["Layer"]}


def _part(builder: TreeBuilder, key: str, wires: Mapping[str, Wire]) -> dict[str, NodeSocket]:
    given = {name: wire for name, wire in wires.items() if wire is not None}
    node = builder.add("CompositorNodeGroup", given, node_tree=library_group(key), hide=True)
    node[RP_ROLE] = _PART
    return dict(node.outputs.items())


def _in_scene(builder: TreeBuilder, light: NodeSocket) -> NodeSocket:
    """A File Output node takes the scene's own linear colours."""
    node = builder.add("CompositorNodeConvertColorSpace", {0: light}, hide=True)
    node[RP_ROLE], node.to_color_space = _PART, "scene_linear"
    choose(node, "from_color_space", LINEAR)
    return node.outputs[0]


def _remove_parts(tree: NodeTree) -> None:
    for node in [each for each in tree.nodes if each.get(RP_ROLE) == _PART]:
        tree.nodes.remove(node)
