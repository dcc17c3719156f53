"""Nothing in a function of plain arithmetic makes Blender store a picture part of the way."""

from rushing_place.backends.compositor.one_pass import (
    is_constant,
    is_one_pixel,
    is_usually_even,
    parted,
)
from rushing_place.effects.frame import Frame
from rushing_place.effects.half_size import HalfSize
from rushing_place.effects.hatching_styles import stroked_line
from rushing_place.effects.scribbling import scribbled
from rushing_place.pixel import Scalar, lift, switch
from rushing_place.pixel.functions import Function
from rushing_place.pixel.graph import Op, in_order, inputs_of


def test_calls_are_written_out_and_even_sums_are_set_apart():
    even = {"ends", "spacing", "full", "wobble"}
    settings, results = parted(Function(stroked_line.__wrapped__), even)
    assert inputs_of(settings.values()).keys() == even
    assert settings.keys() < inputs_of(results.values()).keys()
    work = [each for each in in_order(results.values()) if each.args and not is_constant(each)]
    assert len(work) > 150
    assert all(each.varies and each.op is not Op.CALL for each in work)


def test_a_function_that_reads_other_pixels_is_left_as_it_is():
    function = Function(scribbled.__wrapped__)
    assert parted(function, {"place"}) == ({}, function.body)


def test_a_size_that_only_paint_varies_counts_as_even():
    size, follows = (Scalar.input(name, varies=False) for name in ("size", "follows"))
    paint = Scalar.input("paint", varies=True)
    assert is_usually_even((size * switch(follows, lift(1), paint)).node)
    assert not is_usually_even((size * switch(follows, paint, lift(1))).node)


def test_a_mean_of_the_frame_is_one_pixel_until_it_meets_a_picture():
    frame = Frame()
    half = HalfSize(frame)
    mean = half.mean(half.of(frame.depth))
    assert is_one_pixel((mean * frame.shade_light + 1).node)
    assert not any(is_one_pixel(each.node) for each in (mean * frame.depth, half.filled(mean)))
