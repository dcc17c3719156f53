"""The `job` command: an Open Job Description template whose tasks run `rushing-place render`.

A template reads {{ }} in its commands as an expression, and in a parameter's value as text. So all
that the user typed goes in parameters.
"""

import json
import math
import os
from pathlib import Path
from typing import Any

import click
import yaml  # type: ignore[import-untyped]

from ...effects.presets import shipped_looks
from ...errors import UserError
from ...files import replacing, writable_folder
from ..options import frames_text
from ..progress import console
from . import VIDEO_NAMES
from .folder import counted
from .renderer import check_request, for_blender, require_file, start_renderer

VERSION = "jobtemplate-2023-09"
# The specification's limits.
MOST_TASKS, MOST_PARAMETERS, LONGEST_VALUE, LONGEST_NAME = 1024, 50, 1024, 128
_FLAGS = ("fit", "allow_scripts", "save_passes", "layers", "no_file_outputs", "fix", "anyway")


class Parameters:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.definitions: list[dict[str, Any]] = []

    def text(self, name: str, value: str, **details: str) -> str:
        """Returns what stands for the value in a command."""
        if len(value) > LONGEST_VALUE:
            raise UserError(f"A job's {name} has at most {LONGEST_VALUE} characters.")
        if len(self.definitions) == MOST_PARAMETERS:
            raise UserError(
                "A job cannot hold so many --set and --subject values. "
                "Put them in a preset file or a collection."
            )
        self.definitions.append({"name": name, "type": "STRING", "default": value, **details})
        return f"{{{{Param.{name}}}}}"

    def path(self, name: str, path: Path, kind: str, flow: str) -> str:
        whole = Path(for_blender(path))
        # The specification lets a path's default lie only inside the template's folder.
        if whole.is_relative_to(self._folder):
            relative = whole.relative_to(self._folder).as_posix()
            return self.text(name, relative, type="PATH", objectType=kind, dataFlow=flow)
        console.print(f"Note: {whole} is outside the job's folder, so no farm will map its path.")
        return self.text(name, str(whole))


def write_job(
    shot: Path,
    output: Path,
    frames_to: Path | None,
    chunk: int,
    blender: str | None,
    **request: Any,  # noqa: ANN401
) -> None:
    require_file(shot)
    if output.suffix.lower() not in (".yaml", ".yml", ".json"):
        raise UserError(f"A job's name ends in .yaml or .json, unlike {output}.")
    if output.exists() and VERSION.encode() not in output.read_bytes():
        raise UserError(f"{output} exists, and is not a job. Change -o.")
    videos = [f"--{kind}" for kind in VIDEO_NAMES if request.pop(kind, kind == "video")]
    found = check_request(request, blender)
    with start_renderer(found, "render_shot", shot, request | {"with_sound": True}) as renderer:
        frames = renderer.frames

    parameters = Parameters(output.parent.resolve())
    title = "".join(filter(str.isprintable, shot.stem))[:LONGEST_NAME] or "Shot"
    name, program = parameters.text("Name", title), parameters.text("Program", "rushing-place")
    folder = frames_to or output.with_name(f"{shot.stem}-frames")
    render = ["render", parameters.path("Shot", shot, "FILE", "IN")]
    render += [f"--output={parameters.path('Output', folder, 'DIRECTORY', 'INOUT')}"]
    render += _options(request, parameters)
    size = max(chunk, math.ceil(len(frames) / MOST_TASKS))
    chunks = [frames_text(frames[at : at + size]) for at in range(0, len(frames), size)]
    if max(map(len, chunks)) > LONGEST_VALUE:
        raise UserError("These frames are too scattered for chunks so large. Lower --chunk.")
    encode = [f"--frames={frames_text(frames)}", *videos]
    template = {
        "specificationVersion": VERSION,
        "name": name,
        "parameterDefinitions": parameters.definitions,
        "steps": [
            {
                "name": "Render",
                "parameterSpace": {
                    "taskParameterDefinitions": [
                        {"name": "Frames", "type": "STRING", "range": chunks}
                    ]
                },
                "script": _script(program, [*render, "--frames={{Task.Param.Frames}}"]),
            },
            {
                "name": "Encode",
                "dependencies": [{"dependsOn": "Render"}],
                "script": _script(program, [*render, *encode]),
            },
        ],
    }
    _save(template, output)
    work = f"{counted(len(frames), 'frame')} in {counted(len(chunks), 'task')}"
    click.echo(f"Wrote {output}, which renders {work} to {folder}")


def _options(request: dict[str, Any], parameters: Parameters) -> list[str]:
    options = [f"--{flag.replace('_', '-')}" for flag in _FLAGS if request[flag]]
    if (look := request["look"]) in shipped_looks():
        options.append(f"--look={parameters.text('Look', look)}")
    elif look is not None:
        options.append(f"--look={parameters.path('Look', Path(look), 'FILE', 'IN')}")
    for number, setting in enumerate(request["settings"], 1):
        key, _, value = setting.partition("=")
        if os.path.isfile(value):  # noqa: PTH113 (Path raises for a name that is too long)
            texture = parameters.path(f"Texture{number}", Path(value), "FILE", "IN")
            options.append(f"--set={parameters.text(f'Set{number}', key)}={texture}")
        else:
            options.append(f"--set={parameters.text(f'Set{number}', setting)}")
    if palette := request["palette"]:
        colours = palette if isinstance(palette, str) else ",".join(palette)
        options.append(f"--palette={parameters.text('Palette', colours)}")
    for number, name in enumerate(request["subject"], 1):
        options.append(f"--subject={parameters.text(f'Subject{number}', name)}")
    if size := request["size"]:
        form = "{resolution_x}x{resolution_y}" if len(size) > 1 else "{resolution_percentage}%"
        options.append(f"--size={parameters.text('Size', form.format(**size))}")
    for name in ("format", "engine", "samples", "scene", "camera"):
        if request[name] is not None:
            options.append(f"--{name}={parameters.text(name.title(), str(request[name]))}")
    return options


def _script(program: str, arguments: list[str]) -> dict[str, Any]:
    stop = {"mode": "NOTIFY_THEN_TERMINATE", "notifyPeriodInSeconds": 30}
    return {"actions": {"onRun": {"command": program, "args": arguments, "cancelation": stop}}}


def _save(template: dict[str, Any], output: Path) -> None:
    is_json = output.suffix.lower() == ".json"
    text = json.dumps(template, indent=2) if is_json else yaml.safe_dump(template, sort_keys=False)
    writable_folder(output.parent)
    with replacing(output) as partial:
        partial.write_text(text, "utf-8")
