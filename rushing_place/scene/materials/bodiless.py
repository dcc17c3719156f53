"""Materials that have no surface to restyle: fog, holdouts, gels and glows that add light."""

from collections.abc import Iterator

from bpy.types import Material

from ...blender.links import Reached
from ..compositing.opacity import material_output, users_origin
from ..surfaces.records import source_of


def is_bodiless(shown: Material | None) -> bool:
    material = source_of(shown)
    if not (output := material and material_output(material)):
        return False
    if not (found := [*_shaders(Reached(output.inputs["Surface"]))]):
        return output.inputs["Volume"].is_linked
    others = {kind for kind, _ in found} - {"BSDF_TRANSPARENT", "HOLDOUT"}
    return not others or (others == {"EMISSION"} and ("BSDF_TRANSPARENT", True) in found)


def _shaders(start: Reached, is_added: bool = False) -> Iterator[tuple[str, bool]]:
    """The kind of each that reaches this input, and whether it goes straight into an Add Shader."""
    reached = users_origin(start)
    node = reached.socket.node
    if reached.socket.is_output and node.type in ("MIX_SHADER", "ADD_SHADER"):
        for socket in (each for each in node.inputs if each.type == "SHADER"):
            yield from _shaders(reached.beside(socket), node.type == "ADD_SHADER")
    elif reached.socket.is_output:
        yield node.type, is_added
