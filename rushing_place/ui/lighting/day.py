"""Drawing the time of day, from the scene's own properties."""

from bpy.types import Scene, UILayout

from ...blender.drivers import scene_path
from ...blender.names import RP_DAY_NAME, RP_TIME_OF_DAY, moment_property, scene_property
from ...scene.lighting.day import has_day
from ...scene.lighting.day_parts import day_parts
from ...scene.lighting.day_properties import moment_numbers
from ...scene.lighting.day_values import COLOURS
from ...scene.lighting.day_world import reads_daylight, sky_node
from ..common.inputs import draw_inputs
from ..common.layout import section


def draw_day(layout: UILayout, scene: Scene) -> None:
    if not has_day(scene):
        layout.operator("rushing_place.add_time_of_day", icon="LIGHT_SUN")
        return
    row = layout.row(align=True)
    row.menu(
        "RUSHING_PLACE_MT_day", text=scene.get(RP_DAY_NAME, ""), icon="LIGHT_SUN", translate=False
    )
    row.operator("rushing_place.add_time_of_day", text="", icon="FILE_REFRESH")
    row.operator("rushing_place.remove_time_of_day", text="", icon="X")
    if RP_TIME_OF_DAY not in scene:
        return
    hours, minutes = divmod(round(scene[RP_TIME_OF_DAY] * 60) % (24 * 60), 60)
    _keyable(layout, scene, "time_of_day", f"Time ({hours:02}:{minutes:02})", slider=True)
    if body := section(layout, "Sun and Moon"):
        _draw_sun(body, scene)
    if body := section(layout, "Colours"):
        _draw_colours(body, scene)
    if body := section(layout, "Sky"):
        _draw_sky(body, scene)
    if body := section(layout, "Haze", scene, scene_path("use_haze")):
        _draw_haze(body, scene)


def _keyable(
    layout: UILayout, scene: Scene, name: str, label: str = "", *, slider: bool = False
) -> None:
    if scene_property(name) in scene:
        row, path = layout.row(align=True), scene_path(name)
        row.prop(scene, path, text=label or name.replace("_", " ").title(), slider=slider)
        row.prop_decorator(scene, path)


def _draw_sun(layout: UILayout, scene: Scene) -> None:
    _keyable(layout, scene, "sun_by_hand", "Place by Hand")
    by_clock = {"latitude": "Latitude (°)", "month": "Month", "day_of_month": "Day"}
    by_hand = {"azimuth": "Azimuth (°)", "elevation": "Elevation (°)"}
    column = layout.column(align=True)
    for name, label in (by_hand if scene.get(scene_property("sun_by_hand")) else by_clock).items():
        _keyable(column, scene, name, label)
    _keyable(column, scene, "north", "North (°)")
    column = layout.column(align=True)
    for name in ("sun_strength", "moon_strength", "ambient_strength"):
        _keyable(column, scene, name)


def _draw_colours(layout: UILayout, scene: Scene) -> None:
    """A list of the day's moments, and below it the one that is nearest to the hour, in full."""
    hours = {number: scene[moment_property(number, "hour")] for number in moment_numbers(scene)}
    if not hours:
        return
    now = scene.get(scene_property("colour_hour"), 12)
    nearest = min(hours, key=lambda number: abs((hours[number] - now + 12) % 24 - 12))
    table = layout.column(align=True)
    for number in sorted(hours, key=hours.__getitem__):
        split = table.split(factor=0.3, align=True)
        text = "{:02}:{:02}".format(*divmod(round(hours[number] * 60), 60))
        button = split.operator("rushing_place.go_to_moment", text=text, depress=number == nearest)
        button.number = number
        swatches = split.grid_flow(columns=len(COLOURS), even_columns=True, align=True)
        for name in COLOURS:
            swatches.prop(scene, scene_path(f"moment_{number}_{name}"), text="")
    row = layout.row(align=True)
    row.operator("rushing_place.add_moment", text="Add", icon="ADD")
    row.operator("rushing_place.remove_moment", text="Remove", icon="REMOVE").number = nearest
    column = layout.column(align=True)
    column.prop(scene, scene_path(f"moment_{nearest}_hour"), text="Hour")
    for name in COLOURS:
        split = column.split(factor=0.4, align=True)
        split.label(text=name.title())
        split.prop(scene, scene_path(f"moment_{nearest}_{name}"), text="")
    column.prop(scene, scene_path(f"moment_{nearest}_mist"), text="Mist")
    if not scene.get(scene_property("sun_by_hand")):
        _keyable(layout, scene, "follow_sunrise")


def _draw_sky(layout: UILayout, scene: Scene) -> None:
    if node := sky_node(scene):
        draw_inputs(layout, node)
    elif reads_daylight(scene.world):
        layout.label(text=scene.world.name, icon="WORLD", translate=False)
    else:
        layout.label(text="This world ignores the hour", icon="INFO")


def _draw_haze(layout: UILayout, scene: Scene) -> None:
    layout.active = bool(scene.get(scene_property("use_haze")))
    column = layout.column(align=True)
    _keyable(column, scene, "haze_distance", "Distance")
    _keyable(column, scene, "haze_height", "Height")
    if haze := day_parts(scene).get("haze"):
        layout.prop(haze, "hide_viewport", text="Show in Viewport", invert_checkbox=True)
    if scene.render.film_transparent:
        layout.label(text="Off on transparent film", icon="INFO")
