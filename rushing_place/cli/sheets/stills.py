"""A photograph, or a frame's saved passes, made small and given look after look."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from ...backends.arrays import white_of
from ...effects.fitting import Sample, as_settings, with_flat_depth
from ...effects.frame import FRAME_INPUTS
from ...effects.look import Look
from ...effects.trial_frames import TRIAL_PIXELS
from ...scene.compositing.exr_layout import PASS_LAYERS
from ..footage import colour
from ..footage.deriving import Deriver
from ..footage.frames import Frame, Pixels
from ..footage.image_reading import read_image
from ..footage.plan import Job
from ..footage.sampling import as_sample, sample_job
from ..progress import console
from ..stylizers import on_cpu
from ..stylizing import footage_values, without

_AVERAGED = {"image", "picture", "surface_colour", "light", "brightness"}
"""A mean of depths, positions or objects' numbers would be that of no surface."""


def tried_on(path: Path, sequence: list[Path], looks: Sequence[Look]) -> Iterator[Image.Image]:
    """One frame, with each look fitted to its whole sequence."""
    reads = [look.possible_inputs() for look in looks]
    wanted = [name for name in PASS_LAYERS if any(name in each for each in reads)]
    frame = _shrunk(read_image(path, wanted=wanted, layer_names={}))
    inputs = Deriver(wanted, is_quiet=True).completed(frame)
    missing = [name for name in wanted if name not in inputs]
    if "depth" in missing:
        console.print("Note: With no depth pass, looks find their lines and shade in tone.")
    samples = _samples(sequence, wanted) if sequence[1:] else [as_sample(inputs)]
    for look in looks:
        look = look.with_settings(as_settings(footage_values(look, samples, on_cpu)))
        look = without(look, missing)[0]
        # With the same passes for all, looks that have a stage in common share its kernel.
        picture = Image.fromarray(colour.as_bytes(on_cpu(look)(with_flat_depth(look, inputs))))
        yield picture.resize((max(round(picture.width * frame.pixel_aspect), 1), picture.height))


def _samples(sequence: list[Path], wanted: list[str]) -> list[Sample]:
    measured = [name for name in wanted if name in ("depth", "subject", "light")]
    read = partial(read_image, wanted=measured, layer_names={})
    return sample_job(Job(sequence, False, []), read, Deriver(measured, is_quiet=True).completed)


def _shrunk(frame: Frame) -> Frame:
    """By a whole number, since uneven steps across a flat surface would be drawn as creases."""
    height, width = frame.inputs["image"].shape[:2]
    step = min(max(round(math.sqrt(height * width / TRIAL_PIXELS)), 1), height, width)

    def shrunk(name: str, pixels: Pixels) -> Pixels:
        whole = pixels[: height // step * step, : width // step * step]
        if name not in _AVERAGED:
            return np.ascontiguousarray(whole[step // 2 :: step, step // 2 :: step])
        blocks = whole.reshape(height // step, step, width // step, step, -1)
        # Always floats, so that every kind of file is served by the same compiled kernels.
        return blocks.mean(axis=(1, 3), dtype=np.float32) / np.float32(white_of(pixels.dtype))

    inputs = {n: shrunk(n, v) if FRAME_INPUTS[n].varies else v for n, v in frame.inputs.items()}
    inputs |= {n: np.array(v) // step for n, v in inputs.items() if n.startswith("cut_")}
    ingredients = {name: shrunk(name, each) for name, each in frame.ingredients.items()}
    return replace(frame, inputs=inputs, ingredients=ingredients)
