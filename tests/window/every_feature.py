"""Blender's side of test_every_panel.py: it opens every sub-panel, and notes what is drawn."""

import bpy

drawn = set()
without_tooltip = set()


def _tooltip(owner, name):
    if name.startswith('["'):
        return owner.id_properties_ui(name[2:-2]).as_dict().get("description")
    if isinstance(owner, bpy.types.NodeSocket):
        return owner.description or _declared(owner).description
    return owner.bl_rna.properties[name].description


def _declared(socket):
    group = getattr(socket.node, "node_tree", None)
    items = group.interface.items_tree if group else ()
    return next((i for i in items if getattr(i, "identifier", "") == socket.identifier), socket)


def _watched(layout, name):
    """Blender's own method, which no script can ask to open a sub-panel or to list tooltips."""
    method = bpy.types.bpy_struct.__getattribute__(layout, name)

    def prop(owner, field, **options):
        if not _tooltip(owner, field):
            without_tooltip.add(f"{owner!r}.{field}")
        return method(owner, field, **options)

    def panel(key, **_):
        return method(key, default_closed=False)

    return {"prop": prop, "panel": panel}.get(name, method)


def _noting(draw):
    def noted(self, context):
        bpy.types.UILayout.__getattribute__ = _watched
        try:
            draw(self, context)
        finally:
            del bpy.types.UILayout.__getattribute__
        drawn.add(self.bl_idname)

    return noted


def open_everything(panels):
    for panel in reversed(panels):
        bpy.utils.unregister_class(panel)
    for panel in panels:
        panel.bl_options, panel.draw = set(), _noting(panel.draw)
        bpy.utils.register_class(panel)
