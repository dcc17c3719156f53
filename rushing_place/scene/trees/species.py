"""A tree's preset: the modifier's values, and the splines that it grows along."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeGuard

import bpy
from bpy.types import Curve

from ... import preset_files
from ...errors import UserError

MOST_POINTS = 10_000
Spline = dict[str, Any]
"""`points`, and perhaps `radii`, `left` and `right` handles, and `cyclic`."""


@dataclass(frozen=True)
class Species:
    name: str
    description: str
    values: dict[str, Any]
    splines: list[Spline]


def load_species(name_or_path: str | Path) -> Species:
    path = preset_files.locate("trees", name_or_path)
    with preset_files.opened(path, ("values", "spline")) as document:
        values = document.get("values", {})
        splines = document.get("spline", [{"points": [[0, 0, 0], [0, 0, 5]]}])
        if not isinstance(values, dict) or not isinstance(splines, list) or not splines:
            raise UserError("A tree has one [values] table, and a [[spline]] for each stem.")
        for spline in splines:
            _check(spline)
        if sum(len(spline["points"]) for spline in splines) > MOST_POINTS:
            raise UserError(f"A tree's splines have at most {MOST_POINTS:,} points.")
        return Species(document["name"], document["description"], values, splines)


def save_species(species: Species, path: Path) -> None:
    about = {"name": species.name, "description": species.description}
    preset_files.write(path, about | {"values": species.values, "spline": species.splines})


def new_curve(species: Species) -> Curve:
    curve = bpy.data.curves.new(species.name, "CURVE")
    curve.dimensions = "3D"
    for given in species.splines:
        spline = curve.splines.new("BEZIER")
        spline.use_cyclic_u = given.get("cyclic", False)
        spline.bezier_points.add(len(given["points"]) - 1)
        for index, point in enumerate(spline.bezier_points):
            point.co = given["points"][index]
            point.radius = given["radii"][index] if "radii" in given else 1
            for side in ("left", "right"):
                setattr(point, f"handle_{side}_type", "FREE" if side in given else "AUTO")
                if side in given:
                    setattr(point, f"handle_{side}", given[side][index])
    return curve


def read_splines(curve: Curve) -> list[Spline]:
    """Poly and NURBS splines become smooth ones through their control points."""
    splines = []
    for spline in curve.splines:
        points = spline.bezier_points or spline.points
        read = {"points": [_rounded(point.co[:3]) for point in points]}
        for side in ("left", "right") if spline.bezier_points else ():
            read[side] = [_rounded(getattr(point, f"handle_{side}")) for point in points]
        radii = _rounded(point.radius for point in points)
        splines.append(read | {"radii": radii, "cyclic": spline.use_cyclic_u})
    return splines


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 5) for number in numbers]


def _check(spline: object) -> None:
    if not isinstance(spline, dict) or not isinstance(spline.get("points"), list):
        raise UserError("A [[spline]] needs a list of points.")
    count = max(len(spline["points"]), 1)
    for key, value in spline.items():
        if key in ("points", "left", "right"):
            is_right = _is_list(value, count) and all(_are_numbers(each, 3) for each in value)
            wanted = "three numbers for each point"
        elif key == "radii":
            is_right, wanted = _are_numbers(value, count), "a number for each point"
        else:
            is_right = key == "cyclic" and isinstance(value, bool)
            wanted = "one of points, left, right, radii, or cyclic (true or false)"
        if not is_right:
            raise UserError(f"A spline's {key!r} must be {wanted}.")


def _is_list(value: object, count: int) -> TypeGuard[list[object]]:
    return isinstance(value, list) and len(value) == count


def _are_numbers(value: object, count: int) -> bool:
    return _is_list(value, count) and all(
        isinstance(each, int | float) and not isinstance(each, bool) and abs(each) < 1e9
        for each in value
    )
