"""The batch that the Thumbnails panel's settings ask for."""

import math
from pathlib import Path

import bpy
from bpy.types import Context, Scene

from ...effects.presets import save_look
from ...errors import UserError
from ...scene.look import read_look
from ...scene.thumbnails.batch import Batch, models_in
from ...scene.thumbnails.gathering import by_collection, by_object
from ...scene.thumbnails.snapshot import write_snapshot
from ...scene.thumbnails.style import Style, checked_background
from ..look.presets import LOOKS
from .hooks import ThumbnailSettings, settings_of


def planned_batch(context: Context, scratch: Path) -> Batch:
    settings, layer = settings_of(context.scene), context.view_layer
    style = _style(context.scene, scratch)
    if settings.source == "FOLDER":
        if not (folder := _path(settings.folder)).is_dir():
            raise UserError(f"There is no folder at {folder}.")
        subjects = models_in([folder])
    else:
        if settings.source == "SELECTED":
            groups = by_object(context.selected_objects, layer)
        else:
            groups = by_collection(layer.active_layer_collection, settings.split)
        if not groups:
            raise UserError("There is nothing to show. Lights, cameras and empties have no icons.")
        subjects = write_snapshot(context.scene, groups, scratch)
    return Batch(subjects, _path(settings.output), style, settings.replace)


def _style(scene: Scene, scratch: Path) -> Style:
    settings, look = settings_of(scene), None
    if settings.look != "NONE":
        look = scratch / "look.toml"
        save_look(read_look(scene) if settings.look == "SCENE" else LOOKS.find(settings.look), look)
    return Style(
        settings.width,
        settings.height,
        turn=math.degrees(settings.turn),
        tilt=math.degrees(settings.tilt),
        orthographic=settings.orthographic,
        margin=settings.margin,
        look=str(look) if look else None,
        fit=settings.fit,
        background=_background(settings),
        engine=settings.engine.lower(),
        samples=settings.samples,
    )


def _background(settings: ThumbnailSettings) -> str:
    if settings.background == "COLOUR":
        return "#" + bytes(round(part * 255) for part in settings.colour).hex()
    if settings.background == "IMAGE":
        if not (path := _path(settings.image)).is_file():
            raise UserError(f"There is no picture at {path}.")
        return checked_background(str(path))
    return ""


def _path(text: str) -> Path:
    return Path(bpy.path.abspath(text)).expanduser().resolve()
