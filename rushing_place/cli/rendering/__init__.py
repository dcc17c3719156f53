"""The `render` and `demo` commands: check the request, and collect the frames that are lacking."""

from pathlib import Path
from typing import Any

import click

from ...errors import UserError
from ...files import writable_folder
from ..progress import Bar, progress_bar
from .demo_edits import keep_if_edited, mark_unedited
from .fingerprint import Fingerprint
from .folder import OutputFolder, counted
from .renderer import Renderer, check_request, require_file, start_renderer

VIDEO_NAMES = {"video": "{}.mp4", "master": "{}.mov", "prores": "{}-prores.mov", "gif": "{}.gif"}
"""By the option that asks for each."""


def render_file(shot: Path, output: Path, **request: Any) -> None:  # noqa: ANN401
    require_file(shot)
    if output.suffix.lower() in (".mp4", ".mov", ".gif", ".png") and not output.is_dir():
        raise UserError(f"-o names a folder for the frames, unlike {output}. --video adds a video.")
    kinds = [kind for kind in VIDEO_NAMES if request.pop(kind)]
    with_sound = bool(set(kinds) - {"gif"})
    run_render("render_shot", shot, output, kinds, with_sound=with_sound, **request)


def run_render(
    task: str,
    shot: Path,
    output: Path,
    video_kinds: list[str],
    blender: str | None,
    **request: Any,  # noqa: ANN401
) -> tuple[OutputFolder, Renderer]:
    found = check_request(request, blender)
    writable_folder(output)
    # A demo is made by code, and saved anew each time.
    is_demo = task == "render_demo"
    if is_demo:
        keep_if_edited(shot)
    fingerprint = Fingerprint(None if is_demo else shot, request)
    videos = {kind: output / VIDEO_NAMES[kind].format(shot.stem) for kind in video_kinds}
    with progress_bar("Preparing") as bar, start_renderer(found, task, shot, request) as renderer:
        if is_demo:
            mark_unedited(shot)
        fingerprint.add(renderer.files, renderer.machine)
        folder = OutputFolder(
            output, fingerprint.text, request.get("save_passes", False), renderer.contents
        )
        folder.refuse_to_replace(fingerprint.paths, renderer.frames, list(videos.values()))
        folder.put_aside_others(renderer.frames)
        written = _collect(renderer, folder, fingerprint, bar)
        _report(folder, written, renderer.frames)
        if videos:
            from .videos import write_videos  # Frames alone need not wait for FFmpeg to load.

            write_videos(videos, renderer, folder, bar)
    return folder, renderer


def _collect(renderer: Renderer, folder: OutputFolder, fingerprint: Fingerprint, bar: Bar) -> int:
    """First the frames that no other machine has claimed, then any that are still lacking.

    So a machine that is slow, hung or dead delays nobody, and nobody need tell which it is.
    """
    written = 0
    waiting = [number for number in renderer.frames if not folder.has(number)]
    bar.start("Rendering", len(waiting))
    for is_polite in (True, False):
        passed_over = []
        for number in waiting:
            with folder.claiming(number) as is_mine:
                if not folder.has(number):
                    if is_polite and not is_mine:
                        passed_over.append(number)
                        continue
                    frame = renderer.render(number)
                    fingerprint.refuse_changes()
                    written += folder.deliver(number, frame, renderer.rate)
            bar.advance()
        waiting = passed_over
    folder.finish(renderer.frames)
    return written


def _report(folder: OutputFolder, written: int, frames: list[int]) -> None:
    kept = len(frames) - written
    also = f", and kept {kept} already finished" * bool(kept)
    click.echo(f"Wrote {counted(written, 'frame')} in {folder.path}{also}")
    if folder.contents.has_layers:
        click.echo(f"Wrote layers in {folder.path / 'layers'}")
    if places := folder.output_folders():
        more = f" and {counted(len(places) - 3, 'more folder')}" * (len(places) > 3)
        click.echo(f"Wrote the File Output nodes' files in {', '.join(map(str, places[:3]))}{more}")
    if folder.with_passes:
        click.echo(f"Wrote passes for `rushing-place stylize` in {folder.path / 'passes'}")
