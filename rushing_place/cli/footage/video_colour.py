"""From a decoded frame's matrix, range, primaries and curve to sRGB as displayed."""

from functools import cache

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, Interpolation

from ...effects.srgb import displayed
from . import colour
from .filtering import Filter
from .frames import Pixels

HDR_CURVES = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)

_EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_UNSPECIFIED = 2
_BT2020 = (0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
_DISPLAY_P3 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329)
# Players show the primaries of standard definition as if they were those of sRGB.
_WIDE_PRIMARIES: dict[int, tuple[float, ...]] = {
    ColorPrimaries.BT2020: _BT2020,
    ColorPrimaries.SMPTE432: _DISPLAY_P3,
}
# In nits: white paper in HDR (BT.2408), and the brightest light of HLG and of most PQ.
_WHITE, _PEAK = 203, 1000


def frame_pixels(frame: av.VideoFrame) -> Pixels:
    is_hdr = frame.color_trc in HDR_CURVES
    primaries = _WIDE_PRIMARIES.get(frame.color_primaries)
    if is_hdr and frame.color_primaries == _UNSPECIFIED:
        primaries = _BT2020
    pixels = _rgb(frame, is_deep=is_hdr or frame.format.components[0].bits > 8)
    if not (is_hdr or primaries):
        return pixels
    signal, alpha = pixels[..., :3], colour.as_floats(pixels[..., 3:])
    light = _hdr_light(signal, frame.color_trc) if is_hdr else colour.linear_light(signal)
    if primaries:
        light = colour.from_primaries(light, primaries)
    return np.dstack([displayed(_tone_mapped(light) if is_hdr else light), alpha])


def _rgb(frame: av.VideoFrame, is_deep: bool) -> Pixels:
    has_alpha = frame.format.has_palette or any(each.is_alpha for each in frame.format.components)
    matrix = None
    if frame.colorspace == _UNSPECIFIED:  # Players go by the size.
        is_hd = frame.width >= 1280 or frame.height > 576
        matrix = Colorspace.ITU709 if is_hd else Colorspace.ITU601
    # FFmpeg's exact conversion of 4:2:0 gives wrong colours in 16-bit RGB, unless it is planar.
    layouts = ("gbrp16le", "gbrap16le") if is_deep else ("rgb24", "rgba")
    pixels: Pixels = frame.to_ndarray(
        format=layouts[has_alpha], src_colorspace=matrix, interpolation=_EXACT
    )
    has_chroma = len(frame.format.components) > 2 and not frame.format.is_rgb
    if is_deep and has_chroma and frame.color_range != ColorRange.JPEG:
        # FFmpeg puts white at 255 * 256, which would leave specks of ink on it.
        return np.minimum(pixels, 255 * 256) + np.minimum(pixels >> 8, 255)
    return pixels


def _hdr_light(signal: Pixels, curve: int) -> Pixels:
    """As an HDR display shows it, with white paper at 1. PyAV has no filter for this step."""
    light = _light_table(curve)[signal]
    if curve == ColorTrc.ARIB_STD_B67:
        # HLG holds the scene's light, to which a display adds contrast.
        luminance = light @ np.array([0.2627, 0.678, 0.0593], np.float32)
        light *= luminance[..., None] ** 0.2 * (_PEAK / _WHITE)
    return light


@cache
def _light_table(curve: int) -> Pixels:
    """BT.2100's curves, for each 16-bit value."""
    signal = np.linspace(0, 1, 1 << 16)
    if curve == ColorTrc.ARIB_STD_B67:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return np.where(signal <= 0.5, signal**2 / 3, bright).astype(np.float32)
    root = signal ** (32 / 2523)
    share = (np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)) ** (8192 / 1305)
    return (share * 10_000 / _WHITE).astype(np.float32)


def _tone_mapped(light: Pixels) -> Pixels:
    """The Möbius curve keeps shadows and middle tones, and fits the highlights above them."""
    frame = av.VideoFrame.from_ndarray(np.maximum(light, 0), format="gbrpf32le")
    [mapped] = Filter(frame, "tonemap", f"mobius:desat=0:peak={_PEAK / _WHITE}").push(frame)
    return mapped.to_ndarray()
