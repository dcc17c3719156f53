"""From the hour to the sun's place and the day's colours, in drivers that need no scripts."""

from bpy.types import Scene

from ...blender.drivers import Read, publish, scene_path, withdraw
from ...blender.names import RP_HAS_DAY
from .day_properties import moment_numbers

# Each colour of a moment, and the property that holds its value at this hour.
PUBLISHED = {
    "sun": "sun_light",
    "moon": "moon_light",
    "ambient": "ambient_light",
    "sky": "sky_colour",
    "horizon": "horizon_colour",
    "haze": "haze_colour",
}
_WORKING = (
    *("declination", "sun_bearing", "solar_hours", "colour_hour"),
    *("ages", "age_ends", "weights", "weight"),
)
_RESULTS = ("has_day", "sun_direction", "moon_direction", "night", "haze_density")


def drive_day(scene: Scene) -> None:
    undrive_day(scene)
    scene[RP_HAS_DAY] = 1.0
    _place_sun(scene)
    _read_clock(scene)
    _weigh_moments(scene)
    _blend_moments(scene)
    scene.update_tag()


def undrive_day(scene: Scene) -> None:
    withdraw(scene, *_WORKING, *_RESULTS, *PUBLISHED.values())


def _reads(scene: Scene, **names: str) -> dict[str, Read]:
    return {variable: Read(scene, scene_path(name)) for variable, name in names.items()}


def _axes(scene: Scene, name: str) -> dict[str, Read]:
    return {axis: Read(scene, scene_path(name, index)) for index, axis in enumerate("xyz")}


def _wrapped(hours: str) -> str:
    return f"fmod(fmod({hours}, 24) + 24, 24)"


def _place_sun(scene: Scene) -> None:
    days = "(floor(275 * month / 9) - 2 * floor((month + 9) / 12) + day - 30.5)"
    orbit = f"0.0172028 * ({days} + 10) + 0.03341 * sin(0.0172028 * ({days} - 2))"
    date = _reads(scene, month="month", day="day_of_month")
    publish(scene, "declination", f"-asin(0.39779 * cos({orbit}))", **date)

    turn, latitude = "(hour - 12) * pi / 12", "radians(latitude)"
    by_clock = (
        f"-cos(tilt) * sin({turn})",
        f"sin(tilt) * cos({latitude}) - cos(tilt) * sin({latitude}) * cos({turn})",
        f"sin(tilt) * sin({latitude}) + cos(tilt) * cos({latitude}) * cos({turn})",
    )
    by_hand = (
        "cos(radians(elevation)) * sin(radians(azimuth))",
        "cos(radians(elevation)) * cos(radians(azimuth))",
        "sin(radians(elevation))",
    )
    publish(
        scene,
        "sun_bearing",  # east, north and up
        *(f"{a} if by_hand else {b}" for a, b in zip(by_hand, by_clock, strict=True)),
        **_reads(scene, hour="time_of_day", tilt="declination", latitude="latitude"),
        **_reads(scene, by_hand="sun_by_hand", azimuth="azimuth", elevation="elevation"),
    )
    publish(
        scene,
        "sun_direction",
        "x * cos(radians(north)) - y * sin(radians(north))",
        "x * sin(radians(north)) + y * cos(radians(north))",
        "z",
        **_axes(scene, "sun_bearing"),
        **_reads(scene, north="north"),
    )
    publish(
        scene,
        "moon_direction",
        *("-x", "-y", "abs(z) if by_hand else -z"),
        **_axes(scene, "sun_direction"),
        **_reads(scene, by_hand="sun_by_hand"),
    )


def _read_clock(scene: Scene) -> None:
    """The hour whose colours show, which is 6 at sunrise and 18 at sunset if they follow it."""
    half_day = "clamp(acos(clamp(-tan(radians(latitude)) * tan(tilt), -1, 1)) * 12 / pi, 1, 11)"
    publish(
        scene,
        "solar_hours",  # since noon, and from noon to sunset
        f"{_wrapped('hour')} - 12",
        f"{half_day} if follows and not by_hand else 6",
        **_reads(scene, hour="time_of_day", tilt="declination", latitude="latitude"),
        **_reads(scene, follows="follow_sunrise", by_hand="sun_by_hand"),
    )
    stretched = "min(abs(since) / half, 1) + max(abs(since) - half, 0) / (12 - half)"
    publish(
        scene,
        "colour_hour",
        f"12 + (6 if since > 0 else -6) * ({stretched})",
        since=Read(scene, scene_path("solar_hours", 0)),
        half=Read(scene, scene_path("solar_hours", 1)),
    )
    hour = _reads(scene, hour="colour_hour")
    publish(scene, "night", "smoothstep(5.75, 6.75, abs(hour - 12))", **hour)


def _weigh_moments(scene: Scene) -> None:
    """Weigh the two moments on either side of the hour, whatever order they are listed in.

    A moment's age is the hours since it passed. So the youngest was last, and the oldest is next.
    """
    numbers = moment_numbers(scene)
    # The first is repeated, or `publish` would make a number and not a list of a single moment.
    parts = [*numbers, numbers[0]]
    publish(
        scene,
        "ages",
        *[_wrapped("hour - moment")] * len(parts),
        moment=[Read(scene, scene_path(f"moment_{number}_hour")) for number in parts],
        **_reads(scene, hour="colour_hour"),
    )
    ages = {f"a{index}": Read(scene, scene_path("ages", index)) for index in range(len(parts))}
    publish(scene, "age_ends", f"min({', '.join(ages)})", f"max({', '.join(ages)})", **ages)
    publish(
        scene,
        "weights",
        *["(age == youngest) * (24 - oldest + 1e-9) + (age == oldest) * youngest"] * len(parts),
        age=list(ages.values()),
        youngest=Read(scene, scene_path("age_ends", 0)),
        oldest=Read(scene, scene_path("age_ends", 1)),
    )
    weights = _weights(scene)
    publish(scene, "weight", " + ".join(weights), **weights)


def _weights(scene: Scene) -> dict[str, Read]:
    count = len(moment_numbers(scene))
    return {f"w{index}": Read(scene, scene_path("weights", index)) for index in range(count)}


def _blend_moments(scene: Scene) -> None:
    numbers = dict(enumerate(moment_numbers(scene)))
    # Expressions are cut at 255 characters, so there are no spaces to spare.
    blend = f"({'+'.join(f'w{index}*c{index}' for index in numbers)}) / max(total, 1e-12)"
    shared = _weights(scene) | _reads(scene, total="weight")
    for colour, name in PUBLISHED.items():
        expression, reads = blend, dict[str, Read | list[Read]](shared)
        for index, number in numbers.items():
            paths = (scene_path(f"moment_{number}_{colour}", channel) for channel in range(3))
            reads[f"c{index}"] = [Read(scene, path) for path in paths]
        if colour in ("sun", "moon", "ambient"):
            expression += " * gain"
            reads |= _reads(scene, gain=f"{colour}_strength")
        if colour in ("sun", "moon"):
            expression += " * smoothstep(-0.02, 0.03, up)"
            reads["up"] = Read(scene, scene_path(f"{colour}_direction", 2))
        publish(scene, name, *[expression] * 3, **reads)
    publish(
        scene,
        "haze_density",
        f"{blend} * is_on * log(2) / max(distance, 0.001)",
        **shared,
        **_reads(scene, is_on="use_haze", distance="haze_distance"),
        **_reads(scene, **{f"c{i}": f"moment_{number}_mist" for i, number in numbers.items()}),
    )
