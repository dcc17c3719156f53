"""The Tone panel: the picture that the effects are given."""

from bpy.types import Context, Scene, Space, UILayout

from ...scene.compositing.stack import effect_nodes, inputs_read
from ...scene.look import exposure_socket, view_transform_node
from ...scene.subject import subject_of
from .. import live
from ..common.layout import draw_socket, labelled
from .masks import draw_subject
from .values import draw_effect


def draw_tone(layout: UILayout, context: Context) -> None:
    _draw_buttons(layout, context.space_data, context.scene)
    column = layout.column()
    if exposure := exposure_socket(context.scene):
        draw_socket(column, exposure)
    if display := view_transform_node(context.scene):
        for name, label in (("view_transform", "View"), ("look", "Contrast")):
            row = column.row(align=True)
            labelled(row, label).prop(display.view_settings, name, text="")
            row.label(icon="BLANK1")
    for levels in effect_nodes(context.scene)[:1]:
        # Levels has no header, so its switch is drawn only if a preset or keyframe turned it off.
        if not levels.inputs["Enabled"].default_value:
            draw_socket(layout, levels.inputs["Enabled"])
        draw_effect(layout, levels)
    if subject_of(context.scene) or "subject" in inputs_read(context.scene):
        draw_subject(layout, context.scene)


def _draw_buttons(layout: UILayout, space: Space, scene: Scene) -> None:
    shows_zones = live.shows_zones(space.shading)
    row = layout.row(align=True)
    row.scale_y = 1.3
    row.operator("rushing_place.fit_tones")
    row.operator("rushing_place.toggle_zone_view", depress=shows_zones)
    if shows_zones and (reason := live.why_paused(space, space.region_3d, scene)):
        layout.label(text=reason, icon="INFO")
