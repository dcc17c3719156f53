"""Reading the scene's custom properties in a shader."""

from typing import Any

from nodebpy import shader as s


def scene_value(name: str) -> Any:
    """The outputs of a node that reads `scene["rp_<name>"]`. A missing property reads 0."""
    return s.Attribute.view_layer(f"rp_{name}").o
