"""Open a user's .blend, with its scripts off unless they are allowed, and save one."""

from pathlib import Path

import bpy
from bpy.types import Scene

from ..errors import UserError, unknown
from ..messages import note
from ..scene.film.drivers import drivers_of
from ..truncation import check_compressed_blend


def open_shot(path: str, scene_name: str | None, allow_scripts: bool) -> Scene:
    try:
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=allow_scripts)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[0].replace(path, Path(path).name)
        raise UserError(
            f"Cannot open {path}: it is damaged or not a .blend ({cause.rpartition(': ')[2]})."
        ) from None
    if bpy.app.autoexec_fail and not bpy.app.autoexec_fail_message.startswith("Driver"):
        note(f"{bpy.app.autoexec_fail_message} was not run. --allow-scripts would run it.")
    if scene_name is not None and scene_name not in bpy.data.scenes:
        raise unknown("scene", scene_name, bpy.data.scenes.keys())
    return bpy.context.scene if scene_name is None else bpy.data.scenes[scene_name]


def save_shot(path: Path) -> None:
    """Raises OSError if it fails, and may then leave part of a file."""
    bpy.context.preferences.filepaths.save_version = 0
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True)
    except RuntimeError as error:
        raise OSError(str(error)) from None
    check_compressed_blend(path)


def refuse_blocked_drivers() -> None:
    """Stop if Blender has skipped a driver, as it does only on coming to evaluate one."""
    blocked = bpy.app.autoexec_fail_message
    if blocked.startswith("Driver"):
        raise UserError(
            f"{blocked}{_driver_owner(blocked)} needs scripts, which are off. "
            "If you trust this file, add --allow-scripts."
        )


def _driver_owner(blocked: str) -> str:
    for owner in bpy.data.user_map():
        for curve in drivers_of(owner):
            if blocked == f"Driver '{curve.driver.expression}'":
                return f" on {owner.name!r} ({curve.data_path})"
    return ""
