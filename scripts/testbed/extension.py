"""The installed extension's operators, for scripts that click what a user would."""

import bpy

import rushing_place

OPERATORS = bpy.ops.rushing_place  # type: ignore[attr-defined]


def enable_extension() -> None:
    """Scripts start without it, so that its handlers add nothing to what they time."""
    bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
