"""One small render of a shot, in look after look. It is for a Blender that will save nothing."""

from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import Any

import numpy as np
from bpy.types import Scene

from ...effects.colour import LUMINANCE
from ...effects.fitting import Floats, Sample, as_settings
from ...effects.fitting_shade import exposed
from ...effects.frame import FRAME_INPUTS, FURTHEST_SURFACE
from ...effects.look import Look
from ...effects.trial_frames import TRIAL_PIXELS, Detail
from ..compositing.exr_layout import PASS_LAYERS
from ..compositing.sampling import Sampler, size_with
from ..compositing.stylizer import Stylizer
from ..compositing.subject import store_subject
from ..compositing.survey import survey
from ..compositing.tone import add_fitted_stops, drop_fitted_stops, look_exposure
from ..film.saved_passes import frame_numbers
from ..fitting import ShotTones
from ..look import apply_look


def tried_on(scene: Scene, looks: Sequence[Look], *, as_details: bool) -> Iterator[Floats]:
    """The current frame in each look, fitted to the whole shot, as RGBA with row 0 at the top."""
    _show_whole_frame(scene)
    apply_look(scene, Look.of())
    drop_fitted_stops(look_exposure(scene))
    reads = {name for look in looks for name in look.possible_inputs()}
    tones = ShotTones(scene, reads | {"subject"})
    store_subject(scene, tones.subject, is_found=True)
    detail = _render_only_detail(scene, tones) if as_details else None
    fits = [tones.proposal(look, look.possible_inputs()) for look in looks]
    # Passes depend on the exposure in ways that can only roughly be made up for afterwards.
    usual = median_low(fit.stops for fit in fits)
    add_fitted_stops(look_exposure(scene), usual)
    frame = _TrialFrame(scene, reads)
    for look, (stops, values, _) in zip(looks, fits, strict=True):
        whole = frame.inputs(stops - usual)
        inputs = detail.cut_from(whole) if detail else whole
        wanted = {"image", *look.frame_inputs()}
        stylize = Stylizer(look.with_settings(as_settings(values)))
        yield stylize({name: each for name, each in inputs.items() if name in wanted})


def _show_whole_frame(scene: Scene) -> None:
    """In square pixels, as pictures are shown."""
    render = scene.render
    render.resolution_x = round(render.resolution_x * render.pixel_aspect_x / render.pixel_aspect_y)
    render.pixel_aspect_x = render.pixel_aspect_y = 1
    render.use_border = False


def _render_only_detail(scene: Scene, tones: ShotTones) -> Detail:
    subject, render = tones.subject_at(scene.frame_current), scene.render
    width, height = size_with(scene, TRIAL_PIXELS)
    detail = Detail.around(None if subject is None else subject[::-1], width, height)
    # With a margin, whichever way Blender rounds.
    left, top, side = detail.left - 2, detail.top - 2, detail.side + 4
    render.use_border = True
    render.border_min_x, render.border_max_x = left / width, (left + side) / width
    render.border_min_y, render.border_max_y = 1 - (top + side) / height, 1 - top / height
    return detail


class _TrialFrame:
    """Rendered once. Each look's own exposure is worked out afterwards."""

    def __init__(self, scene: Scene, reads: set[str]) -> None:
        self._numbers, self._exposure = frame_numbers(scene), look_exposure(scene).default_value
        # A mask belongs to an effect, and presets have none.
        absent = {"mask"} if survey(scene).sights.has_air else {"mask", "haze"}
        wanted = [name for name in PASS_LAYERS if name in reads - absent]
        self._sampler = Sampler(scene, [*wanted, "painted"], pixels=TRIAL_PIXELS)
        self._passes = self._sampler.passes_at(scene.frame_current)
        self._by_stops: dict[float, dict[str, Any]] = {}

    def inputs(self, stops: float) -> dict[str, Any]:
        if stops not in self._by_stops:
            self._by_stops[stops] = self._numbers | {
                name: each[::-1, :, : FRAME_INPUTS[name].kind.channels]
                for name, each in self._exposed(stops).items()
                if name in FRAME_INPUTS
            }
        return self._by_stops[stops]

    def _exposed(self, stops: float) -> dict[str, Floats]:
        passes = dict(self._passes)
        linear = passes["image"].clip(0, 1e6)
        # Effects take straight alpha.
        linear[..., :3] /= np.where(linear[..., 3:] > 0, linear[..., 3:], 1)
        passes["image"] = self._sampler.displayed([Sample(linear)], stops)[0].image
        if stops and {"light", "painted", "depth"} <= passes.keys():
            light = np.maximum(passes["light"][..., :3] @ LUMINANCE, 1e-9)
            before = Sample(linear, passes["depth"][..., 0], light)
            before = before._replace(painted=passes["painted"][..., 0])
            gain = exposed(before, self._exposure, stops).light / light
            passes["light"] = (passes["light"] * gain[..., None]).astype(np.float32)
        if stops and {"surface_colour", "depth"} <= passes.keys():
            colour = passes["surface_colour"][..., :3]
            gain = np.minimum(2**stops, 1 / colour.max(axis=2, keepdims=True).clip(1e-6))
            is_sky = passes["depth"][..., :1] > FURTHEST_SURFACE
            passes["surface_colour"] = np.where(is_sky, colour * gain, colour)
        return passes
