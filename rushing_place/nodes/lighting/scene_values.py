"""Reading the scene's custom properties in a shader."""

from nodebpy import shader as s

from ...blender.names import scene_property


def scene_value(name: str) -> s.Attribute._Outputs:
    """The outputs of a node that reads one of the scene's values. A missing property reads 0."""
    return s.Attribute.view_layer(scene_property(name)).o
