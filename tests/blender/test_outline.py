import math

import bpy
import numpy as np
import pytest
from pictures import colours, flat, only, stylised
from stages import ENGINES, glowing, stage

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look, change_settings
from scripts.testbed.rendering import render

HEIGHT = 120


def outline(width=2, **values):
    return only("outline", width=min(width * 1080 / HEIGHT, 32), **values)


def two_cards(scene, light, engine="CYCLES", turn=0):
    stage(scene, (160, HEIGHT), engine, ortho=4)
    scene.eevee.taa_render_samples = 1  # Two would move the picture itself, and lines with it.
    bpy.ops.mesh.primitive_plane_add(size=20, location=(0, 0, -8))
    glowing(light)
    bpy.ops.mesh.primitive_plane_add(size=1.5, location=(0, 0, -5), rotation=(0, 0, turn))
    glowing(light)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("light", "line"), [(0, 255), (1, 0)])
def test_two_objects_of_one_tone_are_kept_apart(scene, engine, light, line):
    two_cards(scene, light, engine)
    apply_look(scene, outline())
    row = render(scene)[HEIGHT // 2, :, 0]
    assert np.flatnonzero(row == line).tolist() == [49, 50, 109, 110]


@pytest.mark.parametrize("turn", [0, 0.4, math.pi / 4])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_width_in_pixels(scene, width, turn):
    two_cards(scene, 0, turn=turn)
    apply_look(scene, outline(width))
    assert (render(scene)[..., 0] > 0).sum() / 240 == pytest.approx(width, abs=0.6 if turn else 0.1)


@pytest.mark.parametrize("width", [4, 7, 12])
def test_wide_lines_at_1080p(scene, width):
    two_cards(scene, 0)
    scene.render.resolution_y, scene.cycles.samples = 1080, 1
    scene.camera.data.ortho_scale = 20
    apply_look(scene, only("outline", width=width))
    assert (render(scene)[540, :, 0] > 0).sum() / 2 == pytest.approx(width, abs=1)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("roll", [0, 0.3])
def test_a_floor_at_a_grazing_angle_has_only_its_horizon(scene, engine, roll):
    stage(scene, (160, HEIGHT), engine)
    scene.camera.location, scene.camera.rotation_euler = (0, 0, 0.2), (math.pi / 2, roll, 0)
    bpy.ops.mesh.primitive_plane_add(size=4000)
    glowing(0)
    apply_look(scene, outline())
    per_column = (render(scene)[..., 0] > 0).sum(axis=0)
    assert 1 <= per_column.min() <= per_column.max() <= 4


@pytest.mark.parametrize("engine", ENGINES)
def test_a_slanted_crease_is_one_even_line_and_a_sphere_has_none(scene, engine):
    stage(scene, (160, HEIGHT), engine, ortho=4)
    bpy.ops.mesh.primitive_cube_add(size=20, location=(-1, 0, -50), rotation=(0, math.pi / 4, 0.1))
    glowing(0)
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.5, location=(1, 0, -5))
    bpy.ops.object.shade_smooth()
    glowing(0)
    scene.cycles.samples = 32
    apply_look(scene, outline(1))
    lines = render(scene)[..., 0] > 0
    # It is a pixel wide across its slant, so it may overlap itself at each step, one row in ten.
    per_row = lines[:, :80].sum(axis=1)
    assert per_row.min() == 1 and per_row.max() <= 2 and per_row.mean() <= 1.1
    assert not lines[48:72, 108:132].any()


def test_it_takes_the_inks_of_the_effect_above_unless_told(scene):
    two_cards(scene, 0.02)
    inks = ["dither.ink=#102030", "dither.paper=#ffee00", "outline.paper=#00ff00"]
    apply_look(scene, load_look("rushing-place").with_settings(inks))
    assert colours(render(scene)) == {(16, 32, 48), (255, 238, 0)}
    change_settings(scene, ["outline.match_inks=off"])
    assert colours(render(scene)) == {(16, 32, 48), (0, 255, 0)}


def test_the_margin_clears_a_strip_beside_the_line(scene):
    two_cards(scene, 0.05)
    apply_look(scene, only("outline", width=18, margin=8))
    assert render(scene)[HEIGHT // 2, 47:53, 0].tolist() == [63, 0, 255, 255, 0, 63]


def test_edges_can_come_from_tone(scene):
    shown = np.hstack([flat(0.6, 40, HEIGHT), flat(0.9, 40, HEIGHT)])
    row = stylised(scene, outline(find_in="tone"), shown)[60, :, 0]
    assert np.flatnonzero(row == 0).tolist() == [39, 40]
