"""Build and save a demo shot, and render its takes as one run of frames, numbered from 1."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from ..demo import build_shot
from ..errors import UserError
from ..files import replacing
from .checking import scene_context
from .frames import Wanted, get_ready, render_frame, send_paper
from .overrides import apply_overrides
from .shot_file import save_shot


def render_demo(
    name: str,
    path: str,
    frames: list[int] | None,
    first_take_only: bool,
    **overrides: Any,  # noqa: ANN401
) -> None:
    takes = build_shot(name)
    for take in takes:
        with scene_context(take):
            apply_overrides(take, **overrides)
    cut = [(take, at) for take in takes for at in range(take.frame_start, take.frame_end + 1)]
    if frames and not 1 <= frames[0] <= frames[-1] <= len(cut):
        raise UserError(f"The frames of {name} go from 1 to {len(cut)}.")
    shot = Path(path)
    with replacing(shot) as partial:
        save_shot(partial)
        if shot.exists():
            shot.replace(shot.with_suffix(".blend1"))

    wanted = takes[:1] if first_take_only else takes
    frames = frames or [n for n, (take, _) in enumerate(cut, 1) if take in wanted]
    outputs = get_ready(takes, frames, len(cut), Wanted("png"))
    for request in map(json.loads, sys.stdin.buffer):
        take, frame = cut[(request.get("frame") or request["paper"]) - 1]
        with scene_context(take):
            if "paper" in request:
                send_paper(take, frame)
            else:
                render_frame(take, frame, Path(tempfile.gettempdir()), None, outputs)
