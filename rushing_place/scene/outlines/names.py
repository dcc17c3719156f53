"""Names that the outline's nodes, the compositor and exported files agree on."""

HULL_AOV = "rp_hull"
"""How much of each pixel mesh outlines cover."""

ADAPTIVE_AOV = "rp_hull_adaptive"
"""The same for the adaptive ones alone."""

STORES = {"ATTRIBUTE": "rp_smooth_normal", "UV": "rp_smooth_uv", "COLOUR": "rp_smooth_colour"}
"""The attribute of each way to keep smooth normals. The first alone is in the object's space."""
