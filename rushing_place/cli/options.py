"""Options that several commands share, checked before Blender starts."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

import click

from .palettes import parse_palette

LAST_FRAME = 1_048_574  # Blender's own limit
MOST_FRAMES = 200_000
LONGEST_SIDE = 16_384

Command = Callable[..., None]


class Frames(list[int]):
    step = 0
    """The least that was typed. Two frames alone cannot tell a step from a cut."""


def parse_frames(text: str) -> Frames:
    frames, steps = set[int](), []
    for part in text.split(","):
        found = re.fullmatch(r"(\d+)(?:\s*-\s*(\d+)(?::0*([1-9]\d*))?)?", part.strip())
        if not found:
            raise ValueError(f"{text!r} is not like 12, 1-48, 1-48:2 or 1,5,10-20.")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise ValueError(f"{part.strip()} runs backwards.")
        if last > LAST_FRAME:
            raise ValueError(f"Blender's last frame is {LAST_FRAME}.")
        frames.update(range(first, last + 1, int(found[3] or 1)))
        steps += [int(found[3])] if found[3] else []
        if len(frames) > MOST_FRAMES:
            raise ValueError(f"one run renders at most {MOST_FRAMES} frames.")
    chosen = Frames(sorted(frames))
    chosen.step = min(steps, default=0)
    return chosen


def frames_text(frames: Sequence[int]) -> str:
    """The reverse of `parse_frames`."""
    runs: list[list[int]] = []
    for number in frames:
        run = runs[-1] if runs else []
        if len(run) == 1 or (run and number - run[-1] == run[1] - run[0]):
            run.append(number)
        else:
            runs.append([number])
    return ",".join(map(_run_text, runs))


def _run_text(run: list[int]) -> str:
    if run[1:2] == [run[0] + 1]:
        return f"{run[0]}-{run[-1]}"
    return f"{run[0]}-{run[-1]}:{run[1] - run[0]}" if len(run) > 2 else ",".join(map(str, run))


def parse_size(text: str) -> dict[str, int]:
    """The render settings for a size such as 1920x1080 or 50%."""
    if found := re.fullmatch(r"\s*(\d+)\s*%\s*", text):
        if not 1 <= int(found[1]) <= 400:
            raise ValueError("a percentage goes from 1% to 400%.")
        return {"resolution_percentage": int(found[1])}
    if found := re.fullmatch(r"\s*(\d+)\s*[xX×]\s*(\d+)\s*", text):
        width, height = int(found[1]), int(found[2])
        if not all(4 <= side <= LONGEST_SIDE for side in (width, height)):
            raise ValueError(f"each side goes from 4 to {LONGEST_SIDE} pixels.")
        return {"resolution_x": width, "resolution_y": height, "resolution_percentage": 100}
    raise ValueError(f"{text!r} is not like 1920x1080 or 50%.")


def parse_rate(text: str) -> Fraction:
    """Frames a second. 23.976, 29.97 and their like stand for the exact NTSC rates."""
    if not re.fullmatch(r"\d{1,6}(\.\d{1,6}|/[1-9]\d{0,5})?", text.strip()):
        raise ValueError(f"{text!r} is not like 24, 29.97 or 30000/1001.")
    rate = Fraction(text)
    if not 0.01 <= rate <= 1000:
        raise ValueError("a rate goes from 0.01 to 1000 frames a second.")
    ntsc = Fraction(round(rate) * 1000, 1001)
    return ntsc if rate.denominator > 1 and abs(rate - ntsc) < 0.005 else rate


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for add in reversed(options):
            command = add(command)
        return command

    return decorate


blender_option = click.option(
    "--blender", metavar="PROGRAM", help="The Blender to use. Also read from $BLENDER."
)
look_options = together(
    click.option("--look", metavar="PRESET", help="A shipped look, or a preset file."),
    click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="EFFECT.PARAM=VALUE",
        help="Change one value of the look. May be repeated.",
    ),
    click.option("--fit", is_flag=True, help="Fit the look's tones to the shot. --set still wins."),
    click.option(
        "--palette",
        type=parse_palette,
        metavar="COLOURS",
        help="Dither to a .gpl, .hex or swatch file, to codes like '#102030,#ffeecc', or 'fit'.",
    ),
)
render_options = together(
    click.option(
        "--frames", type=parse_frames, metavar="1-48", help="Also 12, 1-48:2 or 1,5,10-20."
    ),
    click.option("--size", type=parse_size, metavar="WxH", help="1920x1080, say, or 50%."),
    click.option("--engine", type=click.Choice(["eevee", "cycles"], case_sensitive=False)),
    click.option("--samples", type=click.IntRange(1, 65_536), metavar="N", help="For each pixel."),
)
opening_options = together(
    click.option("--scene", metavar="NAME", help="Instead of the scene that was open on saving."),
    click.option(
        "--allow-scripts", is_flag=True, help="Run the Python inside a file that you trust."
    ),
)
shot_options = together(
    look_options,
    render_options,
    opening_options,
    click.option("--camera", metavar="NAME", help="Instead of the scene's camera and its cuts."),
    click.option(
        "--subject",
        multiple=True,
        metavar="NAME",
        help="An object or collection to draw as the subject. May be repeated.",
    ),
    click.option(
        "--format",
        type=click.Choice(["png", "png16", "tiff", "exr"], case_sensitive=False),
        help="Of the frames.  [default: the shot's own if it is one of these, or png]",
    ),
    click.option(
        "--layers", is_flag=True, help="Also write DIR/layers/0001.exr, for a compositor."
    ),
    click.option("--master", is_flag=True, help="Also write DIR/SHOT.mov, which is lossless."),
    click.option("--prores", is_flag=True, help="Also write DIR/SHOT-prores.mov, in ProRes 4444."),
    click.option("--gif", is_flag=True, help="Also write DIR/SHOT.gif, which loops."),
    click.option("--no-file-outputs", is_flag=True, help="Skip the shot's own File Output nodes."),
    click.option(
        "--save-passes", is_flag=True, help="Also write DIR/passes/0001.exr, for stylize."
    ),
    click.option(
        "--fix", is_flag=True, help="Bake simulations and put back colour settings first."
    ),
    click.option("--anyway", is_flag=True, help="Render in spite of what the check finds."),
)
