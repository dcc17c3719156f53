"""Which elements can be added, and which have values to show or save now."""

from bpy.types import Context

from ...scene.library import key_of
from ...scene.surfaces.choosing import air_modifier
from ...scene.surfaces.shading import styled_node
from ...scene.surfaces.traits import elements_where
from .operators import AddElement, Section


def element_operators() -> list[type[AddElement]]:
    from .. import OPERATORS

    elements = [each for each in OPERATORS if issubclass(each, AddElement)]
    return sorted(elements, key=lambda each: each.bl_label)


def sections_in(context: Context) -> list[Section]:
    """That of the active object, then those of the scene."""
    found = [each.scene_section(context.scene) for each in element_operators()]
    of_scene = [section for section in found if section]
    of_object = _object_section(context)
    if of_object is None or of_object.holder in [section.holder for section in of_scene]:
        return of_scene
    return [of_object, *of_scene]


def _object_section(context: Context) -> Section | None:
    if not (obj := context.object):
        return None
    if cards := air_modifier(obj):
        return Section("cards", obj.name, cards, "remove_cards")
    node = styled_node(obj.active_material)
    if node and key_of(node.node_tree) in elements_where(lambda traits: traits.adder):
        # Its presets are material presets, which the Materials panel saves.
        return Section("material", obj.name, node, can_be_saved=False)
    return None
