"""The files that Blender writes for a frame of an animation, worked out before it is rendered."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import bpy
import imbuf
from bpy.types import ImageFormatSettings, Node, NodeTree, Object, Scene

from ...blender.links import source_of
from ...blender.originals import changed
from ...blender.output_paths import as_output_path
from ...errors import UserError
from ...files import replacing, writable_folder, writing
from ...stamps import picture_stamp, stamp_text, stamped_png
from ...truncation import EXR_SIGNATURE, PNG_SIGNATURE, Truncated, check_exr, check_png
from ..compositing.scene_trees import rendered_trees

_SUFFIXES = {
    **{"JPEG": ".jpg", "OPEN_EXR": ".exr", "OPEN_EXR_MULTILAYER": ".exr", "CINEON": ".cin"},
    **{"IRIS": ".rgb", "TARGA": ".tga", "TARGA_RAW": ".tga", "TIFF": ".tif"},
}
_SPELLINGS = {".jpeg": ".jpg", ".tiff": ".tif"}


def file_outputs(scene: Scene) -> list[Node]:
    """The File Output nodes that a render of the scene runs."""
    found = (node for tree in rendered_trees(scene) for node in _running(tree))
    return [node for node in dict.fromkeys(found) if node.type == "OUTPUT_FILE"]


def frame_path(scene: Scene, frame: int, view: str = "") -> Path:
    try:
        return Path(scene.render.frame_path(frame=frame, view=view)).absolute()
    except RuntimeError:
        path = scene.render.filepath
        raise UserError(
            f"The output path {path!r} has a template that Blender cannot fill."
        ) from None


def frame_files(scene: Scene, frames: Sequence[int]) -> list[list[Path]]:
    """For each frame, its picture: one for each view, in stereo."""
    return _paths(scene, scene.render.image_settings, frames)


def node_files(scene: Scene, node: Node, frames: Sequence[int]) -> list[list[Path]]:
    """For each frame, all that a File Output node writes."""
    if scene.render.is_movie_format:  # Blender would name a range of frames.
        image = {"media_type": "IMAGE", "file_format": "PNG", "color_mode": "RGB"}
        with changed(scene.render.image_settings, **image, color_depth="8"):
            return node_files(scene, node, frames)
    items = [each for each in node.file_output_items if source_of(node.inputs[each.name])]
    if node.format.media_type == "IMAGE":
        files = [(each.name, each if each.override_node_format else node) for each in items]
    else:
        files = [("", node)] * bool(items)
    folder = node.directory + "/" * bool(node.directory)
    found: list[list[Path]] = [[] for _ in frames]
    for name, owner in files:
        path = f"{folder}{node.file_name}{name}".replace("{node_name}", as_output_path(node.name))
        with changed(scene.render, filepath=path, use_file_extension=False):
            for paths, more in zip(found, _paths(scene, owner.format, frames), strict=True):
                paths += [
                    _named(each, owner.format) if node.use_file_extension else each for each in more
                ]
    return found


def check_whole(path: Path) -> None:
    """Raises if Blender left part of a picture, as it does without a word on a full disk."""
    writable_folder(path.parent)
    with writing(path):
        _read(path)


def is_finished(path: Path) -> bool:
    """Whether it is a picture, and neither a placeholder nor what a render left as it died."""
    try:
        _read(path)
    except OSError:
        return False
    return True


def replace_stamp(path: Path, fingerprint: str) -> None:
    """With another of the same length."""
    content = path.read_bytes()
    if content.startswith(PNG_SIGNATURE):  # Its first stamp counts, and the new one goes first.
        content = stamped_png(content, fingerprint, keeps_metadata=True)
    else:
        old, new = (stamp_text(each).encode() for each in (picture_stamp(path), fingerprint))
        content = content.replace(old, new)
    with replacing(path) as partial:
        partial.write_bytes(content)


def _read(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(len(PNG_SIGNATURE))
    if start == PNG_SIGNATURE:
        check_png(path)
    elif start.startswith(EXR_SIGNATURE):
        check_exr(path)
    else:
        try:
            imbuf.load(str(path)).free()
        except ValueError:
            raise Truncated from None


def _running(tree: NodeTree) -> Iterator[Node]:
    for node in [each for each in tree.nodes if not each.mute]:
        yield node
        if node.type == "GROUP" and node.node_tree:
            yield from _running(node.node_tree)


def _paths(scene: Scene, settings: ImageFormatSettings, frames: Sequence[int]) -> list[list[Path]]:
    render, views = scene.render, [""]
    if render.use_multiview and settings.views_format == "INDIVIDUAL":
        offered = render.stereo_views if render.views_format == "STEREO_3D" else render.views
        views = [each.name for each in offered if each.use]

    def named(frame: int) -> list[Path]:
        camera = _camera_at(scene, frame) if "{camera_name" in render.filepath else scene.camera
        with changed(scene, camera=camera):
            return [frame_path(scene, frame, view) for view in views]

    return [named(frame) for frame in frames]


def _camera_at(scene: Scene, frame: int) -> Object | None:
    cuts = sorted((each for each in scene.timeline_markers if each.camera), key=lambda m: m.frame)
    passed = [each for each in cuts if each.frame <= frame] or cuts[:1]
    return passed[-1].camera if passed else scene.camera


def _named(path: Path, settings: ImageFormatSettings) -> Path:
    kind = settings.file_format
    wanted = _SUFFIXES.get(kind, f".{kind.lower()}")
    if kind == "JPEG2000":
        wanted = ".jp2" if settings.jpeg2k_codec == "JP2" else ".j2c"
    own = path.suffix.lower()
    if _SPELLINGS.get(own, own) == wanted:
        return path
    is_of_an_image = own in bpy.path.extensions_image  # type: ignore[attr-defined]
    return path.with_suffix(wanted) if is_of_an_image else path.with_name(path.name + wanted)
