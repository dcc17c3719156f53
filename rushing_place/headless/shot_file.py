"""Open a user's .blend, and refuse one that would render wrongly."""

from pathlib import Path

import bpy

from ..errors import UserError, unknown
from ..messages import note


def open_shot(path: str, scene_name: str | None, allow_scripts: bool) -> bpy.types.Scene:
    try:
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=allow_scripts)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[0].replace(path, Path(path).name)
        raise UserError(
            f"Cannot open {path}: it is damaged or not a .blend ({cause.rpartition(': ')[2]})."
        ) from None
    for library in bpy.data.libraries:
        if library.is_missing:
            raise UserError(
                f"The shot links {bpy.path.abspath(library.filepath)}, which is missing."
            )
    refuse_blocked_drivers()
    if bpy.app.autoexec_fail:
        note(f"{bpy.app.autoexec_fail_message} was not run. --allow-scripts would run it.")
    if scene_name is not None and scene_name not in bpy.data.scenes:
        raise unknown("scene", scene_name, bpy.data.scenes.keys())
    scene = bpy.context.scene if scene_name is None else bpy.data.scenes[scene_name]
    assert scene is not None
    return scene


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
        for holder in (owner, getattr(owner, "node_tree", None)):
            animation = getattr(holder, "animation_data", None)
            for curve in animation.drivers if animation else ():
                if blocked == f"Driver '{curve.driver.expression}'":
                    return f" on {owner.name!r} ({curve.data_path})"
    return ""
