"""The `stylize` command."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from ..backends.arrays import white_of
from ..effects.fitting import (
    Sample,
    as_settings,
    fitted_values,
    fully_lit,
    still_set,
    with_flat_depth,
)
from ..effects.fitting_shade import drawing_values
from ..effects.look import Look, Step
from ..effects.look_paper import paper_of
from ..effects.palettes.choosing import (
    FIT,
    PaletteChoice,
    as_requested,
    fitted_palette,
    palette_index,
    with_palette,
)
from ..effects.palettes.fitting import fitted_colours
from ..effects.parameters import Setting
from ..effects.presets import load_look
from ..errors import UserError
from ..files import writable_folder
from ..scene.compositing.exr_layout import PASS_LAYERS
from .footage.deriving import Deriver
from .footage.finding import find_files
from .footage.frames import Frame, Pixels
from .footage.image_reading import read_image
from .footage.layers import parse_layer_names
from .footage.pipeline import Pipeline
from .footage.plan import Job, plan_jobs
from .footage.sampling import sample_job
from .palettes import FileColours
from .progress import console, progress_bar
from .stylizers import Stylize, backend_named


class Fallback(NamedTuple):
    """For any effect with this parameter: a value that needs passes, and one that does not.

    A `wanted` of True also stands for any number but 0.
    """

    passes: set[str]
    parameter: str
    wanted: Setting
    instead: Setting
    news: str
    effect: str = ""  # if it is for that one alone


FALLBACKS = [
    Fallback({"depth"}, "find_in", "geometry", "tone", "{} finds its edges in tone"),
    Fallback({"depth"}, "falloff", True, False, "{} does not fall off with depth"),
    Fallback({"depth"}, "defocus", True, 0.0, "{} is all in focus"),
    Fallback({"depth"}, "depth_mask", True, False, "{} does not set the background apart"),
    Fallback({"depth", "rest"}, "anchor", "surface", "screen", "{} uses the screen", "painterly"),
    Fallback({"depth", "rest"}, "waver", True, 0.0, "{} has a steady hand"),
    Fallback({"depth", "rest"}, "breaks", True, 0.0, "{} has a steady hand"),
    Fallback({"depth"}, "own_colour", True, 0.0, "{} works from the picture"),
    # A still camera keeps the round dots, which the screen's pixel grid would lose.
    Fallback({"depth", "rest"}, "anchor", "surface", "camera", "{} does not follow surfaces"),
]


def stylize_footage(
    inputs: tuple[str, ...],
    output: str,
    look: str | None,
    settings: tuple[str, ...],
    fit: bool,
    palette: PaletteChoice,
    layer_names: tuple[str, ...],
    fps: Fraction | None,
    step: int | None,
    depth: str | None,
    backend: str,
    blender: str | None,
) -> None:
    chosen = as_requested(
        Look.of() if palette and not look else load_look(look or "rushing-place"), palette, settings
    )
    read = partial(
        read_image, wanted=chosen.frame_inputs(), layer_names=parse_layer_names(layer_names)
    )
    also_read = [*map(Path, chosen.image_paths().values())]
    also_read += [palette.path] if isinstance(palette, FileColours) else []
    folder, jobs = plan_jobs(find_files(inputs), output, also_read)
    if fps and not any(job.needs_rate for job in jobs):
        raise UserError("--fps is for a video made of images. A clip keeps its own timing.")
    with progress_bar("Preparing") as bar, backend_named(backend, blender) as make_stylizer:
        writable_folder(folder)
        pipeline = Pipeline(read, AdaptedLook(chosen, make_stylizer), fps, step, depth)
        for job in jobs:
            fitted = chosen
            if fit:
                fitted = _fitted(fitted, settings, job, read, make_stylizer)
            if palette == FIT:
                fitted = _with_own_colours(fitted, job, read, make_stylizer).with_settings(settings)
            if fitted is not chosen:
                pipeline.stylize = AdaptedLook(fitted, make_stylizer)
            pipeline.paper = paper_of(fitted)
            pipeline.run(job, bar)
    if count := pipeline.written:
        left_out = f", and left out the {pipeline.faults} named above" * bool(pipeline.faults)
        click.echo(f"Wrote {count} frame{'s' * (count != 1)} to {output}{left_out}")
    elif not pipeline.faults:
        raise UserError(f"{inputs[0]} has no frames.")
    if pipeline.faults:
        raise SystemExit(1)


def _fitted(
    look: Look,
    settings: Sequence[str],
    job: Job,
    read: Callable[[Path], Frame],
    make_stylizer: Callable[[Look], Stylize],
) -> Look:
    deriver = Deriver(["light"] * ("shade_light" in look.possible_inputs()), is_quiet=True)
    samples = sample_job(job, read, deriver.completed)
    values = footage_values(look, samples, make_stylizer)
    look = look.with_settings([*as_settings(values), *settings])
    done = ", ".join(as_settings(still_set(values, look))) or "nothing"
    nothing = "The footage is black, empty or all one tone, so nothing was fitted."
    console.print("Note: " + (f"Fitted {done}." if values else nothing))
    return look


def footage_values(
    look: Look, samples: Sequence[Sample], make_stylizer: Callable[[Look], Stylize]
) -> dict[str, float]:
    """The look's fit to these frames. Footage has no exposure to change."""
    lit, plain = fully_lit(samples, gamma=2.2), without(look, PASS_LAYERS)[0]
    values = fitted_values(plain, lit, make_stylizer, is_steady=len(lit) == len(samples))
    return values | drawing_values(look.possible_inputs(), lit, gamma=2.2)


def _with_own_colours(
    look: Look, job: Job, read: Callable[[Path], Frame], make_stylizer: Callable[[Look], Stylize]
) -> Look:
    """Its palette is fitted to what the effects above it make of the footage."""
    index = palette_index(look) or 0
    above = AdaptedLook(replace(look, steps=look.steps[:index]), make_stylizer)
    samples = sample_job(job, read, lambda frame: {"image": above(frame)})
    codes = fitted_colours(samples, int(look.steps[index].values["colours"]))
    console.print(f"Note: Fitted the palette {','.join(codes)}")
    return with_palette(look, fitted_palette(codes))


class AdaptedLook:
    """Stylises each frame with as much of the look as its passes allow, and says so once."""

    def __init__(self, look: Look, make_stylizer: Callable[[Look], Stylize]) -> None:
        self._look, self._make_stylizer = look, make_stylizer
        # Many shots have none of these.
        needed = set(look.frame_inputs()) - {"hull", "subject", "particles"}
        self._passes = [name for name in PASS_LAYERS if name in needed]
        self._stylizers: dict[tuple[str, ...], tuple[Look, Stylize]] = {}
        self._deriver = Deriver(self._passes)

    def __call__(self, frame: Frame) -> Pixels:
        inputs = self._deriver.completed(frame)
        missing = tuple(name for name in self._passes if name not in inputs)
        if missing not in self._stylizers:
            look, news = without(self._look, missing)
            if note := _note(missing, news):
                console.print(f"Note: {note}")
            self._stylizers[missing] = look, self._make_stylizer(look)
        look, stylize = self._stylizers[missing]
        image = inputs["image"]
        if look.has_clear_paper() and image.shape[2] < 4:
            colour = np.broadcast_to(image, (*image.shape[:2], 3))
            opaque = np.full_like(image[..., :1], white_of(image.dtype))
            inputs = inputs | {"image": np.dstack([colour, opaque])}
        return stylize(with_flat_depth(look, inputs))


def _note(missing: Sequence[str], news: list[str]) -> str:
    """Clear air needs no pass, and what the numbers add is the least of what footage can lack."""
    numbers = [name for name in missing if name.endswith("_id")]
    named = [name for name in missing if name not in ("haze", *numbers)]
    if not named:
        return "With no Cryptomatte, only depth and normals part objects." * bool(numbers)
    usual = "creases have no lines" if named == ["normal"] else "the look is simpler"
    return f"With no {' or '.join(named)} pass, {'; '.join(news) or usual}."


def without(look: Look, missing: Collection[str]) -> tuple[Look, list[str]]:
    """The look changed to do without these passes, and the changes in words."""
    steps, news = [], []
    for step in look.steps:
        values = dict(step.values)
        for passes, name, wanted, instead, words, effect in FALLBACKS:
            if effect not in ("", step.effect.name):
                continue
            value = values.get(name)
            is_wanted = bool(value) if wanted is True else value == wanted
            if passes & set(missing) and is_wanted:
                if values["enabled"] and step.effect.parameters[name].matters(values):
                    news.append(words.format(step.effect.name))
                values[name] = instead
        steps.append(Step(step.effect, values))
    return replace(look, steps=tuple(steps)), list(dict.fromkeys(news))
