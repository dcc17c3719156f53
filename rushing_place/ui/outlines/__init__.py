"""The interface of mesh outlines."""

from ..common.panel import TabPanel


class MeshOutlinesPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_mesh_outlines", "Mesh Outlines", 60
    subject, icon = "mesh_outlines", "MOD_LINEART"
