"""Open a user's .blend, with its scripts off unless they are allowed, and save one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
from bpy.types import Scene

from ..errors import UserError, unknown
from ..messages import note
from ..scene.film.drivers import drivers_of
from ..scene.film.simulations import Physics, cache_folder, simulations_in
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


@contextmanager
def disk_bakes_copied(blend: Path) -> Iterator[None]:
    """To where the open file will look for them once it has this name. An error takes them back."""
    own, folder = cache_folder(Path(bpy.data.filepath)), cache_folder(blend)
    simulations = simulations_in([*bpy.data.scenes, *bpy.data.objects])
    caches = [each for each in simulations if isinstance(each, Physics) and each.is_baked()]
    local = [each for each in caches if not each.settings.use_external]
    files = {path for each in local for path in each.files() if path.parent == own}
    if not files:
        yield
        return
    if folder.exists():
        raise UserError(
            f"{folder} exists, and the copy's bakes would go there. Give --fix a new name."
        )
    folder.mkdir()
    try:
        for path in files:
            shutil.copy(path, folder)
        note(f"The bakes on disk are copied to {folder}. Keep that beside the file.")
        yield
    except BaseException:
        shutil.rmtree(folder)
        raise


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
