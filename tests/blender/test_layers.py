"""Layers for a compositor, and transparency, in real renders."""

import bpy
import numpy as np
import pytest

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.compositing.layer_writer import layer_writer
from rushing_place.scene.compositing.stack import add_effect, effect_nodes, remove_effect
from rushing_place.scene.film.layers import stop_writing_layers, write_layers
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, change_settings, remove_look
from scripts.testbed.rendered_layers import layers_of
from scripts.testbed.rendering import render, set_engine, set_size
from scripts.testbed.stacking import levels_over, stacked

INK, PAPER = (16, 32, 96), (255, 240, 200)
INKS = {"ink": "#102060", "paper": "#fff0c8"}
DOTS = Step.of("halftone", anchor="screen", density=14, smooth=True, **INKS)
LINE = Step.of("outline", width=32, smooth=True, split=0)


@pytest.fixture(autouse=True)
def shot(scene):
    """A red cube, lit on one side and dark on another."""
    set_engine(scene, "CYCLES", 2)
    set_size(scene, 120, 90)
    scene.camera.data.lens = 70
    shader = scene.objects["Cube"].active_material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (0.8, 0.25, 0.15, 1)


def assert_stacks(frame, layers):
    whole = layers["Combined"].copy()
    # Blender cuts alpha down to a half float, which alone is 0.8 of a level on dark ink over white.
    whole[..., 3] = stacked(layers)[..., 3].clip(whole[..., 3], whole[..., 3] + 2**-11)
    for backdrop in (0, 1):
        combined = levels_over(whole, backdrop)
        assert np.abs(levels_over(stacked(layers), backdrop) - combined).max() < 0.5
    solid = frame[..., 3] == 255
    assert np.abs(levels_over(stacked(layers), 0) - frame[..., :3])[solid].max() <= 1
    for layer in layers.values():
        assert layer.min() > -1e-3 and layer[..., 3].max() <= 1


def test_every_shipped_look_stacks_to_its_frame(scene, tmp_path):
    scene.render.film_transparent = True
    for name in shipped_looks():
        look = load_look(name)
        apply_look(scene, look)
        frame, layers = layers_of(scene, tmp_path)
        assert_stacks(frame, layers)
        # Nothing is left in Colour that an effect has declared to be its own.
        last = [
            each for each in look.effects if each.layer_graph() or "fresh" in each.whole_graph()
        ]
        for layer in last[-1].layer_graph().keys() & {"marks", "lines", "plate_1"}:
            assert layers[layer.title().replace("_", "")][..., 3].max() > 0.05, name


def test_each_layer_holds_its_own_part_and_nothing_else(scene, tmp_path):
    apply_look(scene, Look.of(DOTS))
    dots = render(scene)
    red = Step.of("outline", width=32, smooth=True, split=0, match_inks=False, ink="#ff0000")
    apply_look(scene, Look.of(DOTS, red))
    _, layers = layers_of(scene, tmp_path)
    assert list(layers) == ["Combined", "Colour", "Marks", "Lines"]
    assert np.abs(levels_over(layers["Colour"], 0) - PAPER).max() < 0.5
    # Marks go on under the lines.
    unlined = stacked(layers | {"Lines": layers["Lines"] * 0})
    assert np.abs(levels_over(unlined, 0) - dots[..., :3]).max() <= 1
    for name, colour in (("Marks", INK), ("Lines", (255, 0, 0))):
        inked = layers[name][layers[name][..., 3] == 1]
        assert len(inked) > 100
        assert np.abs(levels_over(inked / inked[:, 3:], 0) - colour).max() < 3


def test_a_print_has_a_plate_for_each_ink_in_that_ink_alone(scene, tmp_path):
    inks = {"ink_1": "#ff48b0", "ink_2": "#0078bf"}
    apply_look(scene, Look.of(Step.of("print", inks=2, density=12, paper="#fff0c8", **inks)))
    frame, layers = layers_of(scene, tmp_path)
    assert_stacks(frame, layers)
    assert [name for name in layers if name.startswith("Plate")] == ["Plate1", "Plate2"]
    assert np.abs(levels_over(layers["Colour"], 0) - PAPER).max() < 0.5
    assert layers["Marks"][..., 3].max() < 0.05
    for name, colour in (("Plate1", (255, 72, 176)), ("Plate2", (0, 120, 191))):
        solid = layers[name][layers[name][..., 3] == 1]
        assert len(solid) > 100 and np.median(levels_over(solid, 0), 0) == pytest.approx(
            colour, abs=2
        )


def test_black_ink_has_no_fringe(scene, tmp_path):
    apply_look(scene, Look.of(Step.of("outline", width=20, smooth=True, split=0, on_paper=True)))
    lines = layers_of(scene, tmp_path)[1]["Lines"]
    assert ((lines[..., 3] > 0.1) & (lines[..., 3] < 0.9)).sum() > 100
    assert lines[..., :3].max() < 0.002


def test_masks_margins_light_lines_and_later_effects_stack_too(scene, tmp_path):
    over = Step.of(
        "hatching", anchor="screen", density=9, overprint=True, opacity=0.6, ink="#c00000"
    )
    line = Step.of("outline", width=24, margin=8, split=0.6, tint=0.5, smooth=True)
    fading = Step.of("two_tone", falloff=True, near_depth=9, far_depth=13)
    for steps in [
        (DOTS, fading, over, line, Step.of("paper", catch=0.6)),
        (line, over, Step.of("paper", masked=True)),
    ]:
        apply_look(scene, Look.of(*steps))
        limit_effect(scene, 2, [scene.objects["Cube"]])
        assert_stacks(*layers_of(scene, tmp_path))


def test_clear_paper_leaves_ink_alone_which_gives_the_frame_on_that_paper(scene, tmp_path):
    dots = Step.of("halftone", anchor="screen", density=14, **INKS)
    apply_look(scene, Look.of(dots, Step.of("outline", width=24, margin=8, split=0.6)))
    printed = render(scene)
    change_settings(scene, ["halftone.clear_paper=true"])
    frame, layers = layers_of(scene, tmp_path)
    assert np.array_equal(frame[..., 3], (printed[..., :3] == INK).all(axis=2) * 255)
    assert (frame[frame[..., 3] > 0, :3] == INK).all()
    assert layers["Colour"].max() == 0
    assert_stacks(frame, layers)


def test_pencil_on_clear_paper_keeps_its_shading_and_its_stray_lines(scene):
    apply_look(scene, load_look("pencil").with_settings(["paper.enabled=false"]))
    drawn = render(scene)[..., :3]
    change_settings(scene, ["outline.clear_paper=true"])
    clear = render(scene) / 255
    assert np.median(clear[..., 3]) < 0.2 and drawn.min() < 200
    assert np.abs((1 - (1 - clear[..., :3]) * clear[..., 3:]) * 255 - drawn).max() <= 2


def test_a_comic_on_clear_paper_gives_the_same_comic_on_its_paper(scene, tmp_path):
    apply_look(scene, load_look("comic").with_settings(["print.paper=#ffffff", "outline.width=24"]))
    printed = render(scene)[..., :3]
    change_settings(scene, ["print.clear_paper=true"])
    frame, layers = layers_of(scene, tmp_path)
    clear = frame / 255
    assert (clear[..., 3] < 0.9).mean() > 0.2 and layers["Colour"].max() == 0
    assert np.abs((1 - (1 - clear[..., :3]) * clear[..., 3:]) * 255 - printed).max() <= 2
    assert_stacks(frame, layers)


def test_a_contour_is_as_wide_against_a_transparent_film_as_against_a_sky(scene):
    green = Step.of("outline", width=32, split=0, creases=0, match_inks=False, ink="#00ff00")
    apply_look(scene, Look.of(green))
    on_sky = (render(scene) == (0, 255, 0, 255)).all(axis=2)
    scene.render.film_transparent = True
    frame = render(scene)
    assert on_sky.sum() > 500 and frame[0, 0, 3] == 0
    assert np.array_equal((frame == (0, 255, 0, 255)).all(axis=2), on_sky)


def test_the_writer_follows_the_stack_and_the_output_path_and_leaves_nothing(scene, tmp_path):
    apply_look(scene, Look.of(DOTS))
    plain = len(effect_nodes(scene)[0].id_data.nodes)
    scene.rp_layers = True
    scene.render.filepath, scene.frame_end = f"{tmp_path}/shot.v2_", 1
    bpy.ops.render.render(animation=True)
    assert [path.name for path in (tmp_path / "layers").iterdir()] == ["shot.v2_0001.exr"]

    add_effect(scene, LINE)
    remove_effect(scene, 1)
    frame, layers = layers_of(scene, tmp_path / "moved")
    assert layers["Marks"].max() == 0 and layers["Lines"][..., 3].max() == 1
    assert_stacks(frame, layers)

    apply_look(scene, Look.of(DOTS))
    stop_writing_layers(scene)
    assert not scene.rp_layers and len(effect_nodes(scene)[0].id_data.nodes) == plain
    write_layers(scene)
    remove_look(scene)
    assert layer_writer(scene) is None and scene.compositing_node_group is None
