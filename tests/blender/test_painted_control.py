"""Effects that follow a colour painted on a mesh."""

import bpy
import numpy as np
import pytest
from pictures import colours, only, strongest_wave
from stages import ENGINES, glowing, stage

from rushing_place.effects import all_effects
from rushing_place.errors import UserError
from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.look import apply_look, change_settings
from rushing_place.scene.painted_control import follow_paint
from scripts.testbed.previewing import Previewer
from scripts.testbed.rendering import render
from scripts.testbed.traced import traced_frame

STEERED = [name for name, each in all_effects().items() if "follow_paint" in each.parameters]


def half_painted(scene, look, engine="CYCLES", size=3):
    """A grey square, whose right half is painted red."""
    stage(scene, (128, 128), engine, ortho=4)
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=32, size=size, location=(0, 0, -5))
    glowing(0.2)
    apply_look(scene, look)
    obj = bpy.context.object
    for point, vertex in zip(follow_paint(scene, 1, obj).data, obj.data.vertices, strict=True):
        point.color = (vertex.co.x > 0, 0, 0, 1)
    obj.data.update()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_line_is_heavier_on_paint_on_both_sides_of_its_edge(scene, engine):
    look = only("outline", smooth=True, width=17, split=0, on_paper=True, painted_size=3)
    half_painted(scene, look, engine)
    pictures = [render(scene)[..., 0] / 255]
    if engine == "CYCLES":
        pictures.append(Previewer((128, 128)).picture()[..., 0])
    for picture in pictures:
        assert (1 - picture[64]).reshape(2, -1).sum(axis=1) == pytest.approx([2, 6], abs=0.6)


def test_dots_follow_their_own_channel_in_size_and_strength(scene):
    half_painted(scene, only("halftone", density=32, grain_strength=0.01), size=4)
    plain, painted = (strongest_wave(each)[0] for each in np.hsplit(render(scene)[..., 0] > 127, 2))
    assert (plain, painted) == pytest.approx((32, 16), abs=2)
    change_settings(scene, ["halftone.unpainted_strength=0"])
    found = render(scene)
    assert len(colours(found[2:-2, 2:56])) == 1 and colours(found[:, 72:]) == {
        (0, 0, 0),
        (255,) * 3,
    }
    change_settings(scene, ["halftone.paint_channel=green"])
    assert len(colours(render(scene)[2:-2, 2:-2])) == 1
    change_settings(scene, ["halftone.follow_paint=off"])
    assert len(scene.view_layers) == 1


@pytest.mark.parametrize("effect", STEERED)
def test_every_effect_has_a_size_that_changes_on_paint_alone(effect):
    inputs = traced_frame(160, 270)
    inputs["surface_colour"] *= np.random.RandomState(1).uniform(0.8, 1, (270, 160, 1))
    stylize = Stylizer(only(effect, follow_paint=True, painted_size=3))
    red = np.zeros((270, 160, 3), np.float32)
    before = stylize(inputs | {"control": red})
    red[:, 80:] = 1
    changed = (stylize(inputs | {"control": red}) != before).any(axis=2)
    assert changed[:, 80:].mean() > 0.003 and not changed[:, :50].any()


def test_the_button_adds_black_paint_that_no_material_reads(scene):
    apply_look(scene, only("outline"))
    mesh = scene.objects["Cube"].data
    bpy.ops.rushing_place.paint_control(index=1)
    assert bpy.context.mode == "PAINT_VERTEX" and not mesh.color_attributes.default_color_name
    assert {point.color[:3] for point in mesh.color_attributes.active_color.data} == {(0, 0, 0)}
    assert scene.tool_settings.vertex_paint.unified_paint_settings.color[:] == (1, 0, 0)
    assert scene.tool_settings.vertex_paint.unified_paint_settings.secondary_color[:] == (0, 0, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    with pytest.raises(UserError, match="Light is not a mesh"):
        follow_paint(scene, 1, scene.objects["Light"])
