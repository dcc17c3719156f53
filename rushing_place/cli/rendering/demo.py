"""The `demo` command: each shot in a folder of its own, and the film cut from them."""

from pathlib import Path
from typing import Any

import click

from ...demo import SHOTS
from ...errors import unknown
from ..options import parse_size
from . import run_render
from .folder import OutputFolder
from .renderer import Renderer

FILM = "film"
FIRST_RUN, FIRST_RUN_SIZE = "station", "1280x720"


def render_demo(name: str | None, output: Path, **request: Any) -> None:  # noqa: ANN401
    if name == FILM:
        shots = [_render_shot(each, output, **request) for each in SHOTS]
        from .videos import write_cut  # The first frame need not wait for FFmpeg to load.

        write_cut(output / f"{FILM}.mp4", shots)
    elif name is None:
        request["size"] = request["size"] or parse_size(FIRST_RUN_SIZE)
        _render_shot(FIRST_RUN, output, first_take_only=True, **request)
    elif name in SHOTS:
        _render_shot(name, output, **request)
    else:
        raise unknown("demo shot", name, [*SHOTS, FILM])


def _render_shot(
    name: str,
    output: Path,
    first_take_only: bool = False,
    **request: Any,  # noqa: ANN401
) -> tuple[OutputFolder, Renderer]:
    shot = output / name / f"{name}.blend"
    request |= {"name": name, "first_take_only": first_take_only}
    rendered = run_render("render_demo", shot, shot.parent, ["video"], **request)
    click.echo(f"Wrote {shot}")
    return rendered
