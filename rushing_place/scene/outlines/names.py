"""Names that the outline's nodes, the compositor and exported files agree on."""

HULL_AOV = "rp_hull"
"""How much of each pixel mesh outlines cover."""

ADAPTIVE_AOV = "rp_hull_adaptive"
"""The same for the adaptive ones alone."""

SMOOTH_NORMAL = "rp_smooth_normal"
"""Baked normals in the object's space."""

SMOOTH_UV, SMOOTH_COLOUR = "rp_smooth_uv", "rp_smooth_colour"
"""Baked normals in tangent space."""
