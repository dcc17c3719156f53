"""Fitting a look to a shot, and trying looks on it, while the user's own Blender stays free."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import bpy
from bpy.types import Scene

from ..backends.arrays import to_blender
from ..blender.painted_images import restore_painted
from ..effects.fitting import Floats
from ..effects.presets import load_look
from ..errors import cause_of
from ..files import replacing
from ..messages import note, send
from ..scene.choosing.trying import tried_on
from ..scene.compositing.titles import laid_before_look
from ..scene.film.check import picture_files
from ..scene.fitting import propose_fit
from ..scene.palettes import propose_palette
from ..truncation import check_png
from .checking import note_trial_problems, scene_context
from .output import prepare_output
from .overrides import apply_overrides
from .shot_file import open_shot, refuse_blocked_drivers

Painted = Mapping[str, list[str]]


def fit_shot(path: str, scene: str, painted: Painted) -> None:
    with _opened(path, scene, painted) as opened:
        stops, values, targets = propose_fit(opened)
        subject = None if targets is None else [(each.id_type, each.name_full) for each in targets]
        send("fit", stops=stops, values=values, subject=subject)


def fit_shot_palette(path: str, scene: str, painted: Painted, index: int | None) -> None:
    with _opened(path, scene, painted) as opened:
        send("fit", colours=propose_palette(opened, index=index))


def try_looks(
    path: str,
    scene: str | None,
    pictures: list[tuple[str, str]],
    painted: Painted | None = None,
    as_details: bool = False,
    frame: int | None = None,
    allow_scripts: bool | None = None,
) -> None:
    """`pictures` pairs each preset with a PNG to write.

    Blocked drivers are an error, and other problems are noted, unless `allow_scripts` is None:
    the sidebar has no such option, and a check of its own.
    """
    looks = [load_look(preset) for preset, _ in pictures]
    with _opened(path, scene, painted or {}, bool(allow_scripts)) as opened:
        opened.frame_set(opened.frame_current if frame is None else frame)
        if allow_scripts is not None:
            refuse_blocked_drivers()
            note_trial_problems(opened)
            send("reads", files=[str(each) for _, each in picture_files(opened)])
        for number, picture in enumerate(tried_on(opened, looks, as_details=as_details)):
            _write(picture, Path(pictures[number][1]))
            send("tried")
        titles = laid_before_look(opened).titles
        if titles and allow_scripts is not None and any(each.draws_from_passes() for each in looks):
            note(f"Looks that draw from passes are shown without your node {titles[0]!r}.")


@contextmanager
def _opened(
    path: str, name: str | None, painted: Painted, allow_scripts: bool = False
) -> Iterator[Scene]:
    scene = open_shot(path, name, allow_scripts)
    restore_painted(painted)
    apply_overrides(scene)
    with scene_context(scene):
        prepare_output(scene)
        yield scene


def _write(picture: Floats, path: Path) -> None:
    image = bpy.data.images.new("Trial", *picture.shape[1::-1], alpha=True)
    image.pixels.foreach_set(to_blender(picture).ravel())
    with replacing(path) as draft:
        try:
            image.save(filepath=str(draft), quality=15)
        except RuntimeError as error:
            raise OSError(cause_of(error)) from None
        check_png(draft)
    bpy.data.images.remove(image)
