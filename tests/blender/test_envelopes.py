"""Envelope modifiers, whose points Blender can crash on."""

import numpy as np

from rushing_place.blender.envelopes import EnvelopePoint, envelope_points, set_envelope_points
from rushing_place.blender.keyframes import Channel, copy_animation, keyed_curves

# Assigning to a point reads the later ones as a modifier. These bits say Cycles, on a wild curve.
FATAL = float(np.uint32(0x3F800004).view(np.float32))


def test_an_envelope_is_copied_whatever_its_points_hold(scene):
    cube, light = scene.objects["Cube"], scene.objects["Light"]
    cube.keyframe_insert("empty_display_size", frame=1)
    [curve] = keyed_curves(cube)
    points = [EnvelopePoint(frame, FATAL, FATAL) for frame in range(12)]
    envelope = curve.modifiers.new("ENVELOPE")
    set_envelope_points(envelope, [EnvelopePoint(40, 0, 1)])
    set_envelope_points(envelope, points)

    copy_animation(scene, Channel(cube, "empty_display_size"), Channel(light, "empty_display_size"))
    [copy] = keyed_curves(light)
    assert envelope_points(copy.modifiers[0]) == points
    assert copy.evaluate(3) == FATAL
