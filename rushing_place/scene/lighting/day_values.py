"""What an artist sets of a day, and how presets hold it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ... import preset_files
from ...effects.parameters import Colour, Number, Toggle
from ...errors import UserError, unknown

MOST_MOMENTS = 24
DEFAULT_DAY = "clear"

Declared = Colour | Number | Toggle
Values = dict[str, Any]

SETTINGS: dict[str, Declared] = {
    "sun_by_hand": Toggle(False, tip="Place the sun by azimuth and elevation, whatever the hour"),
    "latitude": Number(45, range=(-90, 90), tip="Degrees north of the equator. South is negative"),
    "month": Number(3, range=(1, 12), tip="The month, which sets how high the sun climbs"),
    "day_of_month": Number(20, range=(1, 31), tip="The day of the month"),
    "north": Number(0, range=(-360, 360), tip="Degrees anticlockwise from +Y to north"),
    "follow_sunrise": Toggle(
        True, tip="Stretch the colours so that those of 6 and 18 fall at sunrise and sunset"
    ),
    "azimuth": Number(220, range=(-720, 720), tip="Degrees clockwise from north to the sun"),
    "elevation": Number(40, range=(-90, 90), tip="Degrees from the horizon up to the sun"),
    "sun_strength": Number(1, range=(0, 100), tip="Multiplies the sun's colours"),
    "moon_strength": Number(1, range=(0, 100), tip="Multiplies the moon's colours"),
    "ambient_strength": Number(1, range=(0, 100), tip="Multiplies the ambient colours"),
    "use_haze": Toggle(True, tip="Fade distant objects to the haze colour"),
    "haze_distance": Number(
        400, range=(1, 100_000), unit="metres", tip="How far away objects are half lost in haze"
    ),
    "haze_height": Number(
        12, range=(-10_000, 10_000), unit="metres", tip="The height in the world where haze ends"
    ),
}
WHOLE = ("month", "day_of_month")

COLOURS = {
    "sun": Colour("#000000", tip="The sun's light"),
    "moon": Colour("#000000", tip="The moon's light"),
    "ambient": Colour("#000000", tip="The light in the shade"),
    "sky": Colour("#000000", tip="The sky overhead"),
    "horizon": Colour("#000000", tip="The sky at the horizon"),
    "haze": Colour("#000000", tip="What distant objects fade to"),
}
MOMENT: dict[str, Declared] = {
    "hour": Number(12, range=(0, 24), tip="The hour that has these colours"),
    **COLOURS,
    "mist": Number(1, range=(0, 100), tip="Multiplies the thickness of the haze at this hour"),
}


@dataclass(frozen=True)
class Day:
    """A moment is an hour with its colours. Between two moments the colours blend."""

    name: str
    description: str
    settings: Values
    moments: list[Values]


def load_day(name_or_path: str | Path) -> Day:
    path = preset_files.locate("days", name_or_path)
    with preset_files.opened(path, ("values", "moment")) as document:
        tables = document.get("moment")
        if not isinstance(tables, list) or not 0 < len(tables) <= MOST_MOMENTS:
            raise UserError(f"A day has from 1 to {MOST_MOMENTS} [[moment]] tables.")
        moments = [{"mist": 1.0} | _checked(table, MOMENT) for table in tables]
        if lacking := [name for name in MOMENT for moment in moments if name not in moment]:
            raise UserError(f"Every moment needs a value for {lacking[0]!r}.")
        settings = _checked(document.get("values", {}), SETTINGS)
        return Day(document["name"], document["description"], settings, moments)


def save_day(day: Day, path: Path) -> None:
    about = {"name": day.name, "description": day.description}
    preset_files.write(path, about | {"values": day.settings, "moment": day.moments})


def _checked(table: object, declared: dict[str, Declared]) -> Values:
    if not isinstance(table, dict):
        raise UserError(f"Expected a table of values, not {table!r}.")
    checked: Values = {}
    for name, value in table.items():
        if name not in declared:
            raise unknown("value", name, declared)
        try:
            checked[name] = declared[name].checked(value)
        except UserError as error:
            raise UserError(f"{name} {error}.") from None
        if name in WHOLE and not checked[name].is_integer():
            raise UserError(f"{name} must be a whole number, not {value}.")
    return checked
