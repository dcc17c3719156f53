"""Names that the outline's nodes, the compositor and exported files agree on."""

HULL_AOV = "rp_hull"
"""How much of each pixel mesh outlines cover."""

ADAPTIVE_AOV = "rp_hull_adaptive"
"""The same for the adaptive ones alone."""

MOST_NESTED = 2
"""How many collection instances, each inside the next, can draw their own hulls.

With a third, Blender reaches its limit on levels of instancing.
"""

STORES = {"ATTRIBUTE": "rp_smooth_normal", "UV": "rp_smooth_uv", "COLOUR": "rp_smooth_colour"}
"""The attribute of each way to keep smooth normals. The first alone is in the object's space."""
