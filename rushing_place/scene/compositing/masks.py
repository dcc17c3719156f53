"""The objects that an effect is limited to, and the Cryptomatte node that finds them.

An effect's node points at its objects and collections. Cryptomatte goes by name, so the names are
written out again whenever the look is refreshed.
"""

import struct
from collections.abc import Iterable, Sequence

import bpy
from bpy.types import Collection, Node, NodeSocket, Object, Scene

from ...blender import originals
from ...blender.links import source_of
from ...blender.names import RP_CHOSEN, RP_ENTRIES, RP_ROLE
from ...blender.tree_builder import TreeBuilder
from .host_tree import shown_layer

_INVISIBLE = {"ARMATURE", "CAMERA", "EMPTY", "LATTICE", "LIGHT", "LIGHT_PROBE", "SPEAKER"}


def chosen(node: Node) -> list[Object | Collection]:
    """The objects and collections of an effect's mask."""
    return [each for each in node.get(RP_CHOSEN, {}).values() if each is not None]


def store_chosen(node: Node, targets: Iterable[Object | Collection]) -> None:
    node[RP_CHOSEN] = {str(index): each for index, each in enumerate(dict.fromkeys(targets))}


def matte_for(scene: Scene, node: Node) -> NodeSocket | None:
    """The output that gives this effect's mask, brought up to date, or None if it is empty."""
    names = rendered_names(chosen(node))
    if not names:
        return None
    layer = shown_layer(scene)
    originals.hold(layer, originals.LOOK, {"use_pass_cryptomatte_object": True})
    source = source_of(node.inputs["Mask"])
    if source and source.node.get(RP_ROLE) == "mask":
        matte = source.node
    else:
        matte = TreeBuilder(node.id_data).add(
            "CompositorNodeCryptomatteV2", label=f"{node.label} Mask"
        )
        matte[RP_ROLE], matte.show_options = "mask", False
    wanted = {"scene": scene, "layer_name": f"{layer.name}.CryptoObject"}
    for name, value in wanted.items():
        if getattr(matte, name) != value:
            setattr(matte, name, value)
    entries = ",".join(map(_entry, names))
    # Blender rewrites the text that it is given, so what was given is kept beside it.
    if matte.get(RP_ENTRIES) != entries:
        matte.matte_id = matte[RP_ENTRIES] = entries
    return matte.outputs["Matte"]


def rendered_names(targets: Sequence[Object | Collection]) -> list[str]:
    """Children and the contents of instances count, so choosing a rig chooses its character."""
    children: dict[Object | None, list[Object]] = {}
    for each in bpy.data.objects if targets else ():
        children.setdefault(each.parent, []).append(each)
    found, pending = set(), list(targets)
    while pending:
        target = pending.pop()
        if isinstance(target, bpy.types.Collection):
            pending.extend(target.all_objects)
        elif target not in found:
            found.add(target)
            pending.extend(children.get(target, ()))
            if target.instance_type == "COLLECTION" and target.instance_collection:
                pending.append(target.instance_collection)
    return sorted({each.name for each in found if each.type not in _INVISIBLE})


def _entry(name: str) -> str:
    """A name that the list's own syntax would break is given by its hash."""
    if name == name.strip() and not set(name) & set(",<>"):
        return name
    bits = _murmur3(name.encode())
    exponent = min(max(bits >> 23 & 255, 1), 254)  # Cryptomatte avoids infinities and denormals
    [number] = struct.unpack("<f", struct.pack("<I", bits & 0x807FFFFF | exponent << 23))
    return f"<{number:.9g}>"


def _murmur3(data: bytes) -> int:
    """Appleby's 32-bit MurmurHash3, with a seed of 0, as the Cryptomatte standard asks."""
    word = 0xFFFFFFFF

    def rotated(value: int, bits: int) -> int:
        return (value << bits | value >> 32 - bits) & word

    state = 0
    for start in range(0, len(data), 4):
        block = int.from_bytes(data[start : start + 4], "little")
        state ^= rotated(block * 0xCC9E2D51 & word, 15) * 0x1B873593 & word
        if start + 4 <= len(data):
            state = rotated(state, 13) * 5 + 0xE6546B64 & word
    state ^= len(data)
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        state = (state ^ state >> shift) * factor & word
    return state
