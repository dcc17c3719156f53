"""Sixteen places for cards over a floor, and reading their shadows."""

import math

import bpy
import numpy as np
from lit_stages import floor

import rushing_place
from scripts.testbed.doll import plain, shape
from scripts.testbed.rendering import linear, render

CELL = 24
"""Pixels for each of the sixteen cards' shadows, which are 2 m wide and 3 m apart."""


def set_stage(scene, cell=CELL):
    """The cards are behind the camera."""
    ground = floor(scene, (cell * 4, cell * 4), width=12)
    scene.cycles.samples, scene.cycles.max_bounces, scene.world = 1, 0, None
    bpy.ops.object.light_add(type="SUN", rotation=(0, math.pi / 4, 0))
    bpy.context.object.data.energy, bpy.context.object.data.angle = 4, 0
    return ground


def card(index, material=None):
    place = (index % 4 * 3 - 2.5, index // 4 * 3 - 4.5, 2)
    return shape("plane", material or plain("Card", (0, 1, 0)), size=2, location=place)


def by_card(picture):
    return (picture[..., 1] < 170).reshape(4, CELL, 4, CELL).swapaxes(1, 2).reshape(16, -1)


def shadows(scene, frames=(1,)):
    """For each frame and card."""
    found = []
    for frame in frames:
        scene.frame_set(frame)
        found.append(by_card(render(scene)))
    return np.array(found)


def shares(scene, count):
    """Of the light that is stopped in the first places. Place 14 must be shut, and 15 open."""
    tones = linear(render(scene)[CELL // 2 :: CELL, CELL // 2 :: CELL, 1].ravel() / 255)
    assert tones[15] > tones[14] + 0.2
    return (tones[15] - tones[:count]) / (tones[15] - tones[14])


def wrong_cards(found, true):
    return np.flatnonzero((found != true).sum(axis=2).max(axis=0) > 3).tolist()


def linked(blocks, kind, path):
    """They are moved to a library, and linked from there."""
    names = [each.name for each in blocks]
    bpy.data.libraries.write(str(path), set(blocks))
    bpy.data.batch_remove([*blocks, *(obj for b in blocks for obj in getattr(b, "objects", ()))])
    with bpy.data.libraries.load(str(path), link=True) as (_, wanted):
        setattr(wanted, kind, names)
    return getattr(wanted, kind)


def reopened_with_no_extension(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(path), use_scripts=False)
    return bpy.context.scene
