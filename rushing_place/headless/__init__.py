"""The tasks that run in a second Blender. Each takes JSON data, and sends messages."""

from collections.abc import Callable

from ..errors import UserError
from ..messages import send
from ..scene.library import appending_in_parts
from ..scene.thumbnails.rendering import render_icons
from .assets import build_assets
from .choosing import fit_shot, fit_shot_palette, try_looks
from .demo import render_demo
from .render import check_shot, render_shot
from .stylize import serve_frames

TASKS: list[Callable[..., None]] = [
    build_assets,
    check_shot,
    fit_shot,
    fit_shot_palette,
    render_demo,
    render_icons,
    render_shot,
    serve_frames,
    try_looks,
]


def run(name: str, data: dict[str, object]) -> None:
    task = next(task for task in TASKS if task.__name__ == name)
    try:
        with appending_in_parts():
            task(**data)
    except UserError as error:
        send("error", text=str(error))
    else:
        send("finished")
