"""A few small frames from across a job's footage, for fitting tones."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ...backends.arrays import pictures_in, to_blender
from ...effects.colour import LUMINANCE
from ...effects.fitting import SAMPLE_FRAMES, SAMPLE_PIXELS, Sample, spread_over
from .frames import BadFrame, Frame, Inputs
from .plan import Job

_GRAIN = 3  # this many pixels, each way, are averaged into each of a sample's


def sample_job(
    job: Job, read_image: Callable[[Path], Frame], completed: Callable[[Frame], Inputs]
) -> list[Sample]:
    """Damaged frames are passed over here, and named when their turn comes to be stylised."""
    samples = []
    if job.from_video:
        from .opening import open_clip

        with suppress(BadFrame):
            clip = open_clip(job.sources[0])
            for picture in clip.pictures_at(spread_over(clip.count or SAMPLE_FRAMES)):
                samples.append(as_sample(completed(Frame({"image": picture}))))
        return samples
    for index in spread_over(len(job.sources)):
        with suppress(BadFrame):
            samples.append(as_sample(completed(read_image(job.sources[index]))))
    return samples


def as_sample(inputs: dict[str, Any]) -> Sample:
    pictures = pictures_in(inputs)
    height, width, _ = pictures["image"].shape
    scale = max(round(math.sqrt(height * width / SAMPLE_PIXELS)), 1)
    box = min(_GRAIN, scale, height, width)
    rows, columns = (np.arange(0, side - box + 1, scale) for side in (height, width))
    taps = [np.ix_(rows + down, columns + across) for down, across in np.ndindex(box, box)]
    stacked = np.array([to_blender(pictures["image"][tap])[::-1] for tap in taps])
    image = stacked.mean(axis=0)
    # One transparent pixel's hidden colour would tint the rest.
    image[..., 3] = stacked[..., 3].min(axis=0)
    passes = {name: pictures[name][taps[0]] for name in ("depth", "subject") if name in pictures}
    light = pictures["light"][taps[0]] @ LUMINANCE if "light" in pictures else None
    return Sample(image, light=light, **{name: each[..., 0] for name, each in passes.items()})
