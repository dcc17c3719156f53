"""The People panel: what can be added, and the values of the active figure, crowd or cloth."""

from bpy.types import Context, Modifier, Object, UILayout

from ...blender.names import RP_FLUTTER
from ...scene.cloth.baking import cloth_modifier, cloths_in, needs_baking
from ...scene.library import key_of
from ...scene.people.crowd import crowd_modifier
from ...scene.people.mannequin import worn
from ...scene.people.pace_table import has_unread_pace
from ...scene.people.skeleton import mannequin_of
from ...scene.people.wardrobe import WARDROBE
from ..common.inputs import draw_inputs

_ADDITIONS = {
    "mannequin": "OUTLINER_OB_ARMATURE",
    "crowd": "COMMUNITY",
    "paper": "FILE_BLANK",
    "ribbons": "MOD_SCREW",
}


def draw_people(layout: UILayout, context: Context) -> None:
    scene, obj = context.scene, context.view_layer.objects.active
    grid = _grid(layout)
    for name, icon in _ADDITIONS.items():
        grid.operator(f"rushing_place.add_{name}", text=name.title(), icon=icon)
    if cloth_modifier(obj):
        _draw_cloth(layout, obj)
    elif crowd := crowd_modifier(obj) or crowd_modifier(obj and obj.parent):
        _draw_crowd(layout, crowd)
    elif rig := mannequin_of(obj):
        _draw_mannequin(layout, rig)
    if cloths := cloths_in(scene):
        for stale in (each for each in cloths if needs_baking(scene, each)):
            layout.label(text=f"Bake again: {stale.name}", icon="ERROR", translate=False)
        layout.operator("rushing_place.bake_cloth", icon="PHYSICS")


def _grid(layout: UILayout) -> UILayout:
    return layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)


def _draw_mannequin(layout: UILayout, rig: Object) -> None:
    layout.label(text=rig.name, icon="OUTLINER_OB_ARMATURE", translate=False)
    column = layout.column(align=True)
    row = column.row(align=True)
    for motion in ("stand", "walk", "run"):
        row.operator("rushing_place.set_motion", text=motion.title()).motion = motion
    column.operator("rushing_place.walk_along_curve", icon="CURVE_PATH")
    column.operator("rushing_place.import_bvh", icon="IMPORT")
    grid, pieces = _grid(layout), worn(rig)
    for piece in WARDROBE:
        text = piece.replace("_", " ").title()
        button = grid.operator("rushing_place.toggle_clothing", text=text, depress=piece in pieces)
        button.piece = piece


def _draw_crowd(layout: UILayout, modifier: Modifier) -> None:
    layout.label(text=modifier.id_data.name, icon="COMMUNITY", translate=False)
    if has_unread_pace(modifier):
        note = layout.column(align=True)
        note.label(text="Pace follows plain keys,", icon="ERROR")
        note.label(text="not drivers or NLA strips", icon="BLANK1")
    draw_inputs(layout, modifier)


def _draw_cloth(layout: UILayout, obj: Object) -> None:
    layout.label(text=obj.name, icon="MOD_CLOTH", translate=False)
    layout.prop(obj, f'["{RP_FLUTTER}"]', text="Flutter")
    for modifier in obj.modifiers:
        if modifier.type == "NODES" and key_of(modifier.node_group) in {"whirl", "winding"}:
            draw_inputs(layout, modifier)
