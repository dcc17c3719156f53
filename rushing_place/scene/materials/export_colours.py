"""Keeping a stylised material's colour where Blender's FBX and OBJ exporters look for it.

They read a Principled BSDF that is linked straight to any output, or else the viewport colour.
"""

from collections.abc import Iterable
from contextlib import ExitStack

from bpy.types import Material, Node, NodeSocket, NodeTree

from ...blender.keyframes import Channel, all_curves
from ...blender.links import relink, source_of
from ...blender.names import RP_FOR_EXPORT, RP_STANDS_FOR, RP_VIEWPORT_COLOUR
from ...blender.tree_builder import TreeBuilder
from ..compositing.alpha_textures import Lookup
from ..sight.reading import colour_of
from ..surfaces.shading import styled_node
from .tints import Tinted, multiplied, tinted_texture

_MAPS = ("Alpha", "Normal")


def start_export_colour(material: Material) -> None:
    if RP_VIEWPORT_COLOUR not in material:
        material[RP_VIEWPORT_COLOUR] = material.diffuse_color[:3]
    follow_colour(material, is_new=True)


def follow_colour(material: Material, *, is_new: bool = False) -> None:
    """What is right already is not touched, nor is a viewport colour that the user has set."""
    tree = material.node_tree
    if any(RP_STANDS_FOR in each for each in tree.nodes):
        return  # It is being exported, and what is linked now will not stay.
    outputs = [each for each in tree.nodes if each.type == "OUTPUT_MATERIAL"]
    rendered = [each for each in outputs if RP_FOR_EXPORT not in each]
    if rendered and not any(each.is_active_output for each in rendered):
        rendered[0].is_active_output = True  # A click on ours would have it rendered.
    colour = colour_of(material)
    texture = _node_of(tree, colour) if isinstance(colour, Lookup) else None
    if texture and rendered:
        _offer(material, texture.outputs["Color"], rendered[0])
    else:
        drop_export_nodes(tree)
    last = material[RP_VIEWPORT_COLOUR][:]
    is_ours = last == material.diffuse_color[:3]
    # Following keys would make an edit of each change of frame.
    is_due = is_new or not _has_keyed_colour(tree)
    if is_ours and is_due and not isinstance(colour, Lookup) and colour != last:
        material.diffuse_color[:3] = colour
        material[RP_VIEWPORT_COLOUR] = material.diffuse_color[:3]


def simplify_colours(undo: ExitStack, materials: Iterable[Material | None]) -> None:
    """The FBX exporter sees only a texture that is linked straight to Base Color, and its value."""
    for material in filter(None, set(materials)):
        shader = _read_by_exporters(material.node_tree)
        if not (shader and (source := source_of(socket := shader.inputs["Base Color"]))):
            continue
        texture, tint = tinted_texture(socket)
        if texture is None and (RP_STANDS_FOR in shader or RP_FOR_EXPORT in shader):
            # Our shaders have no value of the user's behind the link.
            colour = colour_of(material)
            if not isinstance(colour, Lookup):
                tint = colour
            elif node := _node_of(material.node_tree, colour):
                texture = node.outputs["Color"]
        elif texture in (None, source):
            continue
        texture, tint = multiplied(undo, Tinted(texture, tint))
        undo.callback(relink, source, socket)
        undo.callback(setattr, socket, "default_value", socket.default_value[:])
        relink(texture, socket)
        socket.default_value = *tint, 1


def drop_export_nodes(tree: NodeTree) -> None:
    for node in [each for each in tree.nodes if RP_FOR_EXPORT in each]:
        tree.nodes.remove(node)


def _read_by_exporters(tree: NodeTree) -> Node | None:
    outputs = (each for each in tree.nodes if each.type == "OUTPUT_MATERIAL")
    sources = filter(None, (source_of(each.inputs["Surface"]) for each in outputs))
    return next((each.node for each in sources if each.node.type == "BSDF_PRINCIPLED"), None)


def _has_keyed_colour(tree: NodeTree) -> bool:
    sockets = (socket for node in tree.nodes for socket in (*node.inputs, *node.outputs))
    colours = (each for each in sockets if each.type == "RGBA") if tree.animation_data else ()
    return any(all_curves(*Channel.of(each)) for each in colours)


def _node_of(tree: NodeTree, lookup: Lookup) -> Node | None:
    textures = (each for each in tree.nodes if each.type == "TEX_IMAGE")
    used = (each for each in textures if each.outputs["Color"].is_linked)
    return next((each for each in used if each.image == lookup.image), None)


def _offer(material: Material, texture: NodeSocket, rendered: Node) -> None:
    """On an output that is not active. It has a rendered one's target, so no engine prefers it."""
    tree = material.node_tree
    own = {each.type: each for each in tree.nodes if RP_FOR_EXPORT in each}
    if len(own) < 2 or own["OUTPUT_MATERIAL"].target != rendered.target:
        drop_export_nodes(tree)
        builder, (x, y) = TreeBuilder(tree), rendered.location_absolute
        shader = builder.add("ShaderNodeBsdfPrincipled", location=(x, y + 140))
        wires = {"Surface": shader.outputs[0]}
        output = builder.add("ShaderNodeOutputMaterial", wires, target=rendered.target)
        output.location, own = (x + 260, y + 140), {each.type: each for each in (shader, output)}
        for node in own.values():
            node.label, node.hide, node[RP_FOR_EXPORT] = "For FBX and OBJ", True, True
    inputs, styled = own["BSDF_PRINCIPLED"].inputs, styled_node(material)
    relink(texture, inputs["Base Color"])
    for name in _MAPS:
        given = styled.inputs.get(name) if styled else None
        relink(source_of(given) if given else None, inputs[name])
