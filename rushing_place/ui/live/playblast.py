"""A playblast: every frame as the viewport draws it, stylised, in a video."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, cast

import bpy
import gpu
import imbuf
import numpy as np
from bpy.types import Area, Context, Scene, SpaceView3D, View3DShading
from gpu.types import GPUTexture

from ...blender.originals import changed, keeping_frame
from ...errors import UserError, cause_of
from ...files import draft_folder, writable_folder, writing
from ...scene.look import read_look
from ...truncation import check_png
from .capture import Viewport
from .encoding import encode
from .framing import film_size, through_camera, through_view
from .meanwhile import never_saved
from .painter import Painter, Shaders

LONGEST_SIDE = 8192
_DRAWN_AS = {"WIREFRAME": "SOLID", "RENDERED": "MATERIAL"}


def choose_target(scene: Scene, filepath: str, replace: bool) -> Path:
    """The file named or, with no name, the next free one in the scene's output folder."""
    path = filepath or scene.render.filepath
    if path.startswith("//") and not bpy.data.filepath:
        raise UserError(f"Save the file first: {path} is relative to it.")
    target = Path(bpy.path.abspath(path)).absolute()
    if not filepath:
        folder = target if path.endswith(("/", "\\")) or target.is_dir() else target.parent
        names = (folder / f"playblast-{number:03}.mp4" for number in count(1))
        return next(name for name in names if not name.exists())
    if target.suffix.lower() != ".mp4":
        raise UserError(f"A playblast's name must end in .mp4, unlike {target.name!r}.")
    if target.exists() and not replace:
        raise UserError(f"{target} exists. Choose another name, or pass replace=True.")
    return target


def frames_of(scene: Scene) -> range:
    if scene.use_preview_range:
        return range(scene.frame_preview_start, scene.frame_preview_end + 1)
    return range(scene.frame_start, scene.frame_end + 1)


def playblast(
    context: Context, area: Area, target: Path, use_camera: bool
) -> Generator[int, None, None]:
    """Yields each frame's number when it is drawn. Closing it early writes nothing."""
    scene = context.scene
    # Video needs even sides.
    width, height = (max(round(side / 2) * 2, 4) for side in film_size(scene))
    if max(width, height) > LONGEST_SIDE:
        raise UserError(f"A playblast is at most {LONGEST_SIDE} pixels on a side.")
    try:
        with (
            never_saved(partial(_set_for_drawing, scene, area.spaces.active.shading)),
            writing(target),
            # Beside the target, so that the finished video arrives in one step.
            draft_folder(writable_folder(target.parent)) as folder,
        ):
            pictures: list[Path] = []
            painter = _painter((width, height))
            for frame in frames_of(scene):
                scene.frame_set(frame)
                pictures.append(folder / f"{len(pictures):07}.png")
                _save(_paint(context, painter, area, use_camera), pictures[-1])
                yield frame
            encode(pictures, (width, height), scene, frames_of(scene)).replace(target)
    except (RuntimeError, SystemError) as error:
        raise UserError(f"The playblast failed: {cause_of(error)}") from None


@contextmanager
def _set_for_drawing(scene: Scene, shading: View3DShading) -> Iterator[None]:
    kind = _DRAWN_AS.get(shading.type, shading.type)
    with (
        keeping_frame(scene),
        changed(shading, type=kind, use_compositor="DISABLED", show_xray=False),
    ):
        yield


def _painter(size: tuple[int, int]) -> Painter:
    if bpy.app.background:
        gpu.init()
    return Painter(Shaders(), size)


def _paint(context: Context, painter: Painter, area: Area, use_camera: bool) -> GPUTexture:
    space, size = cast(SpaceView3D, area.spaces.active), painter.capture.size
    region = next(each for each in reversed(area.regions) if each.type == "WINDOW")
    viewport = Viewport(context.evaluated_depsgraph_get(), space, region)
    if use_camera:
        camera = (space.use_local_camera and space.camera) or context.scene.camera
        if camera is None or camera.type != "CAMERA":
            raise UserError("The scene has no camera.")
        framing = through_camera(camera, viewport.depsgraph, size)
    else:
        framing = through_view(space.region_3d, size)
    return painter.paint(read_look(context.scene), viewport, framing)


def _save(texture: GPUTexture, path: Path) -> None:
    values = texture.read()
    values.dimensions = texture.width * texture.height * 4
    picture: Any = imbuf.new((texture.width, texture.height))  # Its buffer's stubs are incomplete.
    with picture.with_buffer(write=True) as pixels:
        np.asarray(pixels).reshape(-1)[:] = np.asarray(values, np.float32).clip(0, 1) * 255 + 0.5
    picture.file_type = "PNG"
    imbuf.write(picture, filepath=str(path))
    check_png(path)
