"""The Tone panel: the picture that the effects are given."""

from bpy.types import Context, Scene, Space, UILayout

from ...effects.levels import Levels
from ...scene.compositing.hand_tones import is_fit_missing
from ...scene.compositing.stack import effect_nodes, inputs_read
from ...scene.compositing.view_skipping import is_view_skipped
from ...scene.look import exposure_socket, view_transform_node
from ...scene.subject import subject_of
from .. import live
from ..common.layout import draw_socket, labelled, section
from .hooks import errands
from .masks import draw_subject
from .operators import lacks_camera
from .values import draw_main_values, draw_other_values


def draw_tone(layout: UILayout, context: Context) -> None:
    _draw_buttons(layout, context.space_data, context.scene)
    scene = context.scene
    if exposure := exposure_socket(scene):
        draw_socket(layout, exposure)
    levels = effect_nodes(scene)[:1]
    for node in levels:
        # Levels is in no list, so its switch is drawn only if a preset or keyframe turned it off.
        if not node.inputs["Enabled"].default_value:
            draw_socket(layout, node.inputs["Enabled"])
        if not is_view_skipped(scene):
            draw_main_values(layout, node)
        elif "shade_light" in inputs_read(scene):
            draw_socket(layout, node.inputs[Levels.parameters["shade_below"].label])
    has_subject = subject_of(scene) or "subject" in inputs_read(scene)
    if body := section(layout, "View, Shade and Subject" if has_subject else "View and Shade"):
        _draw_view(body.column(), scene)
        for node in levels:
            draw_other_values(body, node)
        if has_subject:
            draw_subject(body, scene)


def _draw_view(layout: UILayout, scene: Scene) -> None:
    layout.active = not is_view_skipped(scene)
    if display := view_transform_node(scene):
        for name, label in (("view_transform", "View"), ("look", "Contrast")):
            row = layout.row(align=True)
            labelled(row, label).prop(display.view_settings, name, text="")
            row.label(icon="BLANK1")


def _draw_buttons(layout: UILayout, space: Space, scene: Scene) -> None:
    shows_zones = live.shows_zones(space.shading)
    row = layout.row(align=True)
    is_fitting = errands.fit_progress(scene)
    row.operator("rushing_place.stop_fitting" if is_fitting else "rushing_place.fit_tones")
    if shows_zones or not is_view_skipped(scene):
        row.operator("rushing_place.toggle_zone_view", depress=shows_zones)
    if not is_fitting and is_fit_missing(scene):
        layout.label(text=f"Not fitted{': no camera' * bool(lacks_camera(scene))}", icon="ERROR")
    if shows_zones and (reason := live.why_paused(space, space.region_3d, scene)):
        layout.label(text=reason, icon="INFO")
