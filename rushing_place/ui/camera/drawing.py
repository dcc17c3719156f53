"""The Camera panel: Blender's own settings for a shot, gathered in one place."""

from bpy.types import (
    Camera,
    CameraDOFSettings,
    Context,
    RenderSettings,
    Scene,
    UILayout,
    bpy_struct,
)

from ...scene.camera.framing import active_lens, cameras_in, marked_camera, size_for_aspect
from ...scene.look import exposure_socket
from ..common.layout import draw_socket, section
from ..look.hooks.picker import look_name
from . import CameraMenu

_LENSES = (18, 24, 35, 50, 85, 135)
_ASPECTS = {"16:9": 16 / 9, "1.85": 1.85, "2.39": 2.39, "4:3": 4 / 3, "1:1": 1, "9:16": 9 / 16}
_GUIDES = {
    "show_composition_thirds": "Thirds",
    "show_composition_center": "Centre",
    "show_composition_golden": "Golden",
    "show_safe_areas": "Safe Areas",
}


def draw_camera(layout: UILayout, context: Context) -> None:
    scene = context.scene
    lens = active_lens(scene)
    _draw_choice(layout, context)
    if lens:
        _draw_lens(layout.column(align=True), lens)
    _draw_exposure(layout, scene)
    if lens and (body := section(layout, "Depth of Field", lens.dof, "use_dof", is_open=True)):
        _draw_focus(body, lens.dof)
    if body := section(layout, "Motion Blur", scene.render, "use_motion_blur"):
        body.active = scene.render.use_motion_blur
        angle = scene.render.motion_blur_shutter * 360
        _keyable(body, scene.render, "motion_blur_shutter", f"Shutter ({angle:.0f}°)")
    if body := section(layout, "Frame", is_open=True):
        _draw_aspect(body.column(align=True), scene.render)
        if lens:
            _draw_guides(body.column(align=True), lens)


def _draw_choice(layout: UILayout, context: Context) -> None:
    scene, space = context.scene, context.space_data
    column = layout.column(align=True)
    if scene.camera or cameras_in(scene):
        name = scene.camera.name if scene.camera else "Choose a Camera"
        column.menu(CameraMenu.bl_idname, text=name, icon="OUTLINER_OB_CAMERA", translate=False)
    column.operator("rushing_place.add_camera", icon="ADD")
    if scene.camera:
        row = column.row(align=True)
        is_looking = space.region_3d.view_perspective == "CAMERA"
        row.operator("view3d.view_camera", text="Camera View", depress=is_looking)
        steering = row.row(align=True)
        steering.active = is_looking
        steering.prop(space, "lock_camera", text="Steer", toggle=True)
    if (marked := marked_camera(scene)) and marked != scene.camera:
        note = layout.column(align=True)
        note.label(text="A marker renders this frame with", icon="ERROR")
        note.label(text=marked.name, icon="MARKER_HLT", translate=False)
    if (lens := active_lens(scene)) and lens.is_property_readonly("lens"):
        layout.label(text="Linked: change it in its own file", icon="LINKED")


def _draw_lens(column: UILayout, lens: Camera) -> None:
    if lens.type == "ORTHO":
        _keyable(column, lens, "ortho_scale", "Orthographic Size")
    elif lens.type == "PERSP":
        _keyable(column, lens, "lens", "Focal Length")
        row = column.row(align=True)
        for length in _LENSES:
            row.operator(
                "rushing_place.set_lens", text=str(length), depress=abs(lens.lens - length) < 0.01
            ).millimetres = length


def _draw_exposure(layout: UILayout, scene: Scene) -> None:
    if not look_name(scene):
        _keyable(layout, scene.view_settings, "exposure", "Exposure")
        return
    # The scene's own exposure comes after the look, and would change the ink.
    if socket := exposure_socket(scene):
        draw_socket(layout, socket)


def _draw_focus(layout: UILayout, dof: CameraDOFSettings) -> None:
    layout.operator("rushing_place.focus_on_selected", icon="RESTRICT_SELECT_OFF")
    column = layout.column(align=True)
    column.active = dof.use_dof
    column.prop(dof, "focus_object", text="", placeholder="Subject")
    if dof.focus_object is None:
        _keyable(column, dof, "focus_distance", "Focus Distance")
    _keyable(column, dof, "aperture_fstop", "F-Stop")


def _draw_aspect(column: UILayout, render: RenderSettings) -> None:
    grid = column.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
    size = render.resolution_x, render.resolution_y
    for name, ratio in _ASPECTS.items():
        is_current = size_for_aspect(render, ratio) == size
        grid.operator("rushing_place.set_aspect", text=name, depress=is_current).ratio = ratio
    row = column.row(align=True)
    row.prop(render, "resolution_x", text="W")
    row.prop(render, "resolution_y", text="H")


def _draw_guides(column: UILayout, lens: Camera) -> None:
    grid = column.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for name, label in _GUIDES.items():
        grid.prop(lens, name, text=label, toggle=True)
    if lens.show_passepartout:
        column.prop(lens, "passepartout_alpha", text="Darken Outside")


def _keyable(layout: UILayout, owner: bpy_struct, name: str, label: str) -> None:
    row = layout.row(align=True)
    row.prop(owner, name, text=label)
    row.prop_decorator(owner, name)


def draw_camera_menu(layout: UILayout, context: Context) -> None:
    for camera in cameras_in(context.scene):
        icon = "OUTLINER_OB_CAMERA" if camera == context.scene.camera else "BLANK1"
        layout.operator(
            "rushing_place.switch_camera", text=camera.name, icon=icon, translate=False
        ).name = camera.name_full
