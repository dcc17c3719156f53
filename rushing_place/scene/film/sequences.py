"""Gaps in the image sequences that a shot reads. Blender renders a missing frame as pink."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import cast

from bpy.types import ID, Image, ImageUser, Scene

from .files import absolute, files_read

_NUMBER = re.compile(r"(\d+)(\D*)$")


def missing_frames(
    scene: Scene, blocks: Collection[ID], *, within: bool
) -> dict[Image, list[Path]]:
    """For each sequence, the files that the shot's frames ask for in vain.

    They are either those `within` the files that it has, or those beyond its ends.
    """
    wanted: dict[Image, set[Path]] = {}
    frames = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    for image, user in _users(blocks):
        if image.source == "SEQUENCE" and user.frame_duration and not image.packed_file:
            first = absolute(image.filepath, image)
            numbers = {_shown(user, frame) for frame in frames}
            wanted.setdefault(image, set()).update(_numbered(first, each) for each in numbers)
    lost: dict[Image, list[Path]] = {}
    for image, paths in wanted.items():
        # A sequence with no file at all is a missing file, and not a gap.
        held = [_number_of(path) for path in files_read([image]).get(image, ()) if path.exists()]
        for path in sorted(paths, key=_number_of) if held else ():
            if not path.exists() and (min(held) < _number_of(path) < max(held)) == within:
                lost.setdefault(image, []).append(path)
    return lost


def _number_of(path: Path) -> int:
    return int(found[1]) if (found := _NUMBER.search(path.stem)) else 0


def _users(blocks: Collection[ID]) -> Iterator[tuple[Image, ImageUser]]:
    """The compositor's Image node holds the same settings itself."""
    for block in blocks:
        nodes = getattr(getattr(block, "node_tree", None) or block, "nodes", ())
        live = [node for node in nodes if any(each.is_linked for each in node.outputs)]
        for holder in (block, *(node for node in live if not node.mute)):
            user = cast(ImageUser, getattr(holder, "image_user", holder))
            if (image := getattr(holder, "image", None)) and hasattr(user, "frame_duration"):
                yield image, user


def _shown(user: ImageUser, frame: int) -> int:
    """The number of the file that a frame shows."""
    place, length = frame - user.frame_start + 1, user.frame_duration
    place = (place - 1) % length + 1 if user.use_cyclic else min(max(place, 1), length)
    return place + user.frame_offset


def _numbered(path: Path, number: int) -> Path:
    return path.with_stem(_NUMBER.sub(lambda m: f"{max(number, 0):0{len(m[1])}}{m[2]}", path.stem))
