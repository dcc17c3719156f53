"""Telling an instance's outline that only draws again those of the objects in it."""

from bpy.types import Modifier

from ...blender.inputs import declared, field_named


def is_inherited(outline: Modifier) -> bool:
    return can_inherit(outline) and getattr(*field_named(outline, "inherit"))


def can_inherit(outline: Modifier) -> bool:
    """A group from before this input leaves no values to inherit, until Update replaces it."""
    return "inherit" in declared(outline.node_group)
