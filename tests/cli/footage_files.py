"""Small files of footage, made as other programs make them."""

import struct
from fractions import Fraction
from functools import partial

import av
import numpy as np
import OpenImageIO as oiio
from PIL import Image

from rushing_place.cli.footage.filtering import Filter
from rushing_place.cli.footage.image_reading import read_image
from rushing_place.cli.footage.pipeline import Pipeline
from rushing_place.cli.footage.plan import plan_jobs
from rushing_place.cli.progress import progress_bar

RED, GREEN, BLUE, GREY = (200, 40, 40), (40, 180, 60), (30, 60, 190), (128, 128, 128)
# A different colour in each corner, so that any turn or flip shows.
CORNERS = np.array([[RED, GREEN], [BLUE, GREY]], np.uint8).repeat(16, 0).repeat(24, 1)


def corners_of(picture):
    return np.asarray(picture, int)[[4, 4, -5, -5], [4, -5, 4, -5], :3]


def flat(path, tone, size=(48, 32)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, (tone,) * 3).save(path)


def rgb(path):
    return np.asarray(Image.open(path).convert("RGB"))


def carry(sources, target):
    """Through the pipeline with no look, so that whatever changes was changed on the way."""
    read = partial(read_image, wanted=(), layer_names={})
    pipeline = Pipeline(read, lambda frame: frame.inputs["image"], None)
    with progress_bar("") as bar:
        pipeline.run(plan_jobs(sources, str(target))[1][0], bar)
    return pipeline


def times(path):
    with av.open(str(path)) as file:
        return [round(frame.time, 3) for frame in file.decode(video=0)]


def write_channels(path, pixels, names=None, window=None, **attributes):
    """`window` is the data's left and top, and the frame's width and height."""
    height, width, count = pixels.shape
    header = oiio.ImageSpec(width, height, count, pixels.dtype.name.replace("float32", "float"))
    if names:
        header.channelnames, header.alpha_channel = names, -1
    if window:
        header.x, header.y, header.full_width, header.full_height = window
    for name, value in attributes.items():
        kind = [f"float[{len(value)}]"] if isinstance(value, tuple) else []
        header.attribute(name, *kind, value)
    file = oiio.ImageOutput.create(str(path))
    assert file.open(str(path), header) and file.write_image(np.ascontiguousarray(pixels))
    file.close()
    return path


def icc_profile(space, tags):
    """The least that a version 2 profile can be."""
    tags = tags | {b"wtpt": b"XYZ \0\0\0\0" + struct.pack(">3i", 63190, 65536, 54061)}
    table, body, start = b"", b"", 132 + 12 * len(tags)
    for name, content in tags.items():
        table += name + struct.pack(">2I", start + len(body), len(content))
        body += content + bytes(-len(content) % 4)
    kind = b"prtrCMYKLab " if space == b"CMYK" else b"mntr" + space + b"XYZ "
    header = struct.pack(">I4xI12s12x4s88x", start + len(body), 0x02100000, kind, b"acsp")
    return header + struct.pack(">I", len(tags)) + table + body


def write_clip(path, pictures, *, starts=None, sound=None, codec="libx264", **settings):
    """`starts` are in milliseconds. `sound` is a codec, for a 440 Hz tone as long as the clip."""
    rate, rotation = settings.pop("rate", Fraction(25)), settings.pop("rotation", None)
    layout, fields = settings.pop("pix_fmt", "yuv420p"), settings.pop("fields", None)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, settings.pop("options", {"qp": "4", "bf": "0"}))
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape[:2]
        stream.codec_context.pix_fmt = layout
        time_base = stream.codec_context.time_base = Fraction(1, 1000) if starts else 1 / rate
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        if rotation:
            stream.set_display_rotation(*rotation[:1], hflip=rotation[1])
        track = file.add_stream(sound, 48_000, layout="mono") if sound else None
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(
                picture, "rgba" if picture.shape[2] == 4 else "rgb24"
            )
            frame = frame.reformat(
                format=layout,
                dst_colorspace=settings.get("colorspace"),
                dst_color_range=settings.get("color_range"),
            )
            if fields:
                [frame] = Filter(frame, "setfield", fields).push(frame)
            frame.pts, frame.time_base = starts[index] if starts else index, time_base
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
        if track:
            seconds = np.arange(int(48_000 * len(pictures) / rate)) / 48_000
            tone = (np.sin(seconds * 440 * 2 * np.pi) / 2).astype(np.float32)
            frame = av.AudioFrame.from_ndarray(tone[None], "flt", "mono")
            frame.sample_rate, frame.pts = 48_000, 0
            file.mux(track.encode(frame) + track.encode(None))
    return path
