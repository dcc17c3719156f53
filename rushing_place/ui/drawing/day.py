"""Drawing the time of day, from the scene's own properties."""

from typing import Any

from ...scene.lighting.day import NAME, has_day
from ...scene.lighting.day_parts import day_parts
from ...scene.lighting.day_properties import HOUR, moment_numbers
from ...scene.lighting.day_values import COLOURS
from ...scene.lighting.day_world import reads_daylight, sky_node
from ..sections import section
from .inputs import draw_inputs


def draw_day(layout: Any, scene: Any) -> None:
    if not has_day(scene):
        layout.operator("rushing_place.add_time_of_day", icon="LIGHT_SUN")
        return
    row = layout.row(align=True)
    row.menu("RUSHING_PLACE_MT_day", text=scene.get(NAME, ""), icon="LIGHT_SUN", translate=False)
    row.operator("rushing_place.add_time_of_day", text="", icon="FILE_REFRESH")
    row.operator("rushing_place.remove_time_of_day", text="", icon="X")
    if HOUR not in scene:
        return
    hours, minutes = divmod(round(scene[HOUR] * 60) % (24 * 60), 60)
    _keyable(layout, scene, "time_of_day", f"Time ({hours:02}:{minutes:02})", slider=True)
    if body := section(layout, "Sun and Moon"):
        _draw_sun(body, scene)
    if body := section(layout, "Colours"):
        _draw_colours(body, scene)
    if body := section(layout, "Sky"):
        _draw_sky(body, scene)
    if body := section(layout, "Haze", scene, '["rp_use_haze"]'):
        _draw_haze(body, scene)


def _keyable(layout: Any, scene: Any, name: str, label: str = "", **options: Any) -> None:
    if f"rp_{name}" in scene:
        row, path = layout.row(align=True), f'["rp_{name}"]'
        row.prop(scene, path, text=label or name.replace("_", " ").title(), **options)
        row.prop_decorator(scene, path)


def _draw_sun(layout: Any, scene: Any) -> None:
    _keyable(layout, scene, "sun_by_hand", "Place by Hand")
    by_clock = {"latitude": "Latitude (°)", "month": "Month", "day_of_month": "Day"}
    by_hand = {"azimuth": "Azimuth (°)", "elevation": "Elevation (°)"}
    column = layout.column(align=True)
    for name, label in (by_hand if scene.get("rp_sun_by_hand") else by_clock).items():
        _keyable(column, scene, name, label)
    _keyable(column, scene, "north", "North (°)")
    column = layout.column(align=True)
    for name in ("sun_strength", "moon_strength", "ambient_strength"):
        _keyable(column, scene, name)


def _draw_colours(layout: Any, scene: Any) -> None:
    """A list of the day's moments, and below it the one that is nearest to the hour, in full."""
    hours = {number: scene[f"rp_moment_{number}_hour"] for number in moment_numbers(scene)}
    if not hours:
        return
    now = scene.get("rp_colour_hour", 12)
    nearest = min(hours, key=lambda number: abs((hours[number] - now + 12) % 24 - 12))
    table = layout.column(align=True)
    for number in sorted(hours, key=hours.__getitem__):
        split = table.split(factor=0.3, align=True)
        text = "{:02}:{:02}".format(*divmod(round(hours[number] * 60), 60))
        button = split.operator("rushing_place.go_to_moment", text=text, depress=number == nearest)
        button.number = number
        swatches = split.grid_flow(columns=len(COLOURS), even_columns=True, align=True)
        for name in COLOURS:
            swatches.prop(scene, f'["rp_moment_{number}_{name}"]', text="")
    row = layout.row(align=True)
    row.operator("rushing_place.add_moment", text="Add", icon="ADD")
    row.operator("rushing_place.remove_moment", text="Remove", icon="REMOVE").number = nearest
    column = layout.column(align=True)
    column.prop(scene, f'["rp_moment_{nearest}_hour"]', text="Hour")
    for name in COLOURS:
        split = column.split(factor=0.4, align=True)
        split.label(text=name.title())
        split.prop(scene, f'["rp_moment_{nearest}_{name}"]', text="")
    column.prop(scene, f'["rp_moment_{nearest}_mist"]', text="Mist")
    if not scene.get("rp_sun_by_hand"):
        _keyable(layout, scene, "follow_sunrise")


def _draw_sky(layout: Any, scene: Any) -> None:
    if node := sky_node(scene):
        draw_inputs(layout, node)
    elif reads_daylight(scene.world):
        layout.label(text=scene.world.name, icon="WORLD", translate=False)
    else:
        layout.label(text="This world ignores the hour", icon="INFO")


def _draw_haze(layout: Any, scene: Any) -> None:
    layout.active = bool(scene.get("rp_use_haze"))
    column = layout.column(align=True)
    _keyable(column, scene, "haze_distance", "Distance")
    _keyable(column, scene, "haze_height", "Height")
    if haze := day_parts(scene).get("haze"):
        layout.prop(haze, "hide_viewport", text="Show in Viewport", invert_checkbox=True)
    if scene.render.film_transparent:
        layout.label(text="Off on transparent film", icon="INFO")
