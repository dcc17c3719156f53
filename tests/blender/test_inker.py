"""The kinds of line, and how the pen varies them."""

import math

import bpy
import numpy as np
import pytest
from inked_cards import HEIGHT, WHOLE, cards, ink_of, pen
from pictures import colours, only
from stages import ENGINES, stage

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.look import apply_look, change_settings
from scripts.testbed.line_quality import straightness, unevenness
from scripts.testbed.rendering import render, set_engine, set_size
from scripts.testbed.tilted_edge import drawn_line, tilted_edge

# Where each kind's edge is in the row of samples, in metres. A metre is 20 pixels.
KINDS = {
    "outer_contours": -9,
    "inner_contours": -7,
    "creases": -4,
    "intersections": -2,
    "objects": 1,
    "materials": 3,
    "colours": 5,
    "shadows": 7,
}


def paint(grey):
    material = bpy.data.materials.new("Paint")
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (grey, grey, grey, 1)
    return material


def strip(*runs, material=None):
    """One object of faces that run up the frame. Each run is a row of (x, height) points."""
    points, faces = [], []
    for run in runs:
        faces += [[len(points) + 2 * at + n for n in (0, 2, 3, 1)] for at in range(len(run) - 1)]
        points += [(x, y, z - 20) for x, z in run for y in (-9, 9)]
    obj = bpy.data.objects.new("Strip", bpy.data.meshes.new("Strip"))
    obj.data.from_pydata(points, [], faces)
    obj.data.materials.append(material or bpy.data.materials.get("Paint") or paint(0.8))
    bpy.context.scene.collection.objects.link(obj)
    return obj


def row_of_samples(scene, engine):
    stage(scene, (400, HEIGHT), engine, ortho=20)
    strip([(-9, 0.4), (-7, 0.4)], [(-8, 0), (-4, 0), (-1, -3)])
    strip([(-3, -2), (1, -2)])
    last = strip([(1, -2), (3, -2), (5, -2), (11, -2)])
    last.data.materials.append(paint(0.8))
    for face in last.data.polygons[1:]:
        face.material_index = 1
    tree = last.data.materials[1].node_tree
    tint = tree.nodes.new("ShaderNodeAttribute")
    tint.attribute_name = "tint"
    tree.links.new(tint.outputs["Color"], tree.nodes["Principled BSDF"].inputs[0])
    last.data.attributes.new("tint", "FLOAT", "FACE").data.foreach_set("value", (0.8, 0.8, 0.2))
    strip([(7, 25), (12, 25)])  # behind the camera, to cast a shadow
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy, bpy.context.object.data.angle = 5, 0


@pytest.mark.parametrize("engine", ENGINES)
def test_each_kind_has_its_own_weight_and_can_be_off(scene, engine):
    row_of_samples(scene, engine)
    names = list(KINDS)
    # Three renders in which no two kinds are on and off alike.
    for bit in (1, 2, 4):
        weights = {name: (1 + at % 3 * 0.25) * bool(at & bit) for at, name in enumerate(names)}
        if bit == 1:
            weights = {name: 1.25 * (not weight) for name, weight in weights.items()}
        weights["objects"] = weights["objects"] or 1e-3  # which keeps the objects apart
        apply_look(scene, pen(**weights))
        row = ink_of(render(scene))[50:58].mean(axis=0)
        found = {name: row[200 + 20 * x - 9 : 200 + 20 * x + 9].sum() for name, x in KINDS.items()}
        assert (found.pop("colours") > 1) == bool(weights.pop("colours"))
        assert found == pytest.approx({n: 2 * weight for n, weight in weights.items()}, abs=0.35)


@pytest.mark.parametrize(
    ("engine", "width"), [("CYCLES", 3), ("CYCLES", 0.7), ("BLENDER_EEVEE", 3)]
)
def test_a_nearly_level_line_is_straight_and_even(engine, width):
    ink = drawn_line(tilted_edge(engine, samples=8), width)
    assert straightness(ink) <= 0.08 and unevenness(ink) < 0.05
    assert ink.sum(axis=0).mean() == pytest.approx(width, rel=0.05)


@pytest.mark.parametrize("apart", [3, 3.3, 3.7, 4.2])
def test_two_close_lines_are_as_even_as_one_and_make_no_rope(apart):
    rows, columns = np.indices((720, 160))
    edges = [rows - columns * 0.11 - 300 - each for each in (0, apart)]
    image = np.full((720, 160, 4), 255, np.uint8)
    image[..., :3] = sum(np.clip(each + 0.5, 0, 1) * 100 for each in edges)[..., None] + 25
    depth = (5 + sum(each > 0 for each in edges)).astype(np.float32)
    look = only("outline", width=1.8, smooth=True, on_paper=True, split=0)
    ink = ink_of(Stylizer(look)({"image": image, "depth": depth}))[:, 20:-20].sum(axis=0)
    assert ink.mean() == pytest.approx(2.4, rel=0.15) and ink.std() < ink.mean() * 0.065


def test_a_fine_normal_map_has_no_lines(scene):
    stage(scene, (160, HEIGHT))
    tree = strip([(-20, 0), (20, 0)]).active_material.node_tree
    noise, bump = tree.nodes.new("ShaderNodeTexWhiteNoise"), tree.nodes.new("ShaderNodeNormalMap")
    bump.space = "OBJECT"
    tree.links.new(tree.nodes.new("ShaderNodeNewGeometry").outputs[0], noise.inputs[0])
    tree.links.new(noise.outputs["Color"], bump.inputs["Color"])
    tree.links.new(bump.outputs[0], tree.nodes["Principled BSDF"].inputs["Normal"])
    apply_look(scene, pen())
    assert ink_of(render(scene)).max() == 0


def test_backing_an_orthographic_camera_away_changes_no_line(scene):
    row_of_samples(scene, "CYCLES")
    bpy.data.objects.remove(scene.objects["Strip.003"])
    apply_look(scene, pen(thinning=1))
    near = ink_of(render(scene))
    scene.camera.location.z = 300
    assert near[:, 50:70].sum() > HEIGHT and np.abs(ink_of(render(scene)) - near).max() < 0.1


def test_fog_fades_lines(scene):
    stage(scene, (160, HEIGHT), ortho=8)
    scene.cycles.samples = 32
    strip([(-2, 0), (2, 0)])
    strip([(-9, -9), (9, -9)])
    bpy.ops.mesh.primitive_cube_add(size=10, location=(5, 0, -10))
    fog = paint(1)
    nodes = fog.node_tree.nodes
    nodes.remove(nodes["Principled BSDF"])
    volume = nodes.new("ShaderNodeVolumeAbsorption")
    volume.inputs["Color"].default_value, volume.inputs["Density"].default_value = (
        (0, 0, 0, 1),
        0.12,
    )
    fog.node_tree.links.new(volume.outputs[0], nodes["Material Output"].inputs["Volume"])
    bpy.context.object.data.materials.append(fog)
    apply_look(scene, pen())
    clear, hidden = (half.sum() / HEIGHT for half in np.hsplit(ink_of(render(scene))[:, 30:130], 2))
    assert clear == pytest.approx(2, abs=0.2) and 0.1 < hidden < 1
    change_settings(scene, ["outline.fog=0"])
    assert ink_of(render(scene))[:, 110:130].sum() / HEIGHT == pytest.approx(2, abs=0.2)


def widths(look, inputs, *columns):
    ink = ink_of(Stylizer(look)(inputs))[40:70]
    return [ink[:, column - 9 : column + 9].sum() / 30 for column in columns]


def test_lines_thin_beyond_the_subject():
    inputs = cards((WHOLE, (20, 50), 2), (WHOLE, (80, 110), 5), (WHOLE, (140, 170), 20))
    near, level, far = widths(pen(thinning=1), inputs, 20, 80, 140)
    assert near == pytest.approx(level) == pytest.approx(2, abs=0.1) and 0.3 < far < 1


def test_lines_swell_in_shade():
    light = np.ones((HEIGHT, 200, 3), np.float32)
    light[:, 100:] = 0.1
    lit, shaded = widths(pen(swell=1), cards((WHOLE, (50, 150), 5), light=light), 50, 150)
    assert lit == pytest.approx(2, abs=0.1) and shaded == pytest.approx(3.6, abs=0.3)


def test_a_line_tapers_to_its_end():
    inputs = cards((WHOLE, (0, 200), 5))
    inputs["depth"][:, 100:] += np.linspace(0, 0.4, HEIGHT, dtype=np.float32)[:, None]
    for taper, least, most in ((0, 0.9, 1.1), (1, 0.1, 0.5)):
        ink = ink_of(Stylizer(pen(taper=taper))(inputs)).sum(axis=1)
        end = np.flatnonzero(ink)[0]
        assert least < ink[end + 5] / ink[-10] < most


@pytest.mark.parametrize("size", [199, 197])
def test_a_line_keeps_its_weight_in_the_middle_of_an_odd_frame(size):
    """Each edge runs through the centres of one column, which halving must not skip."""
    inputs = {name: each[:, :size] for name, each in cards((WHOLE, (0, 200), 5)).items()}
    numbers = inputs["object_id"] = np.tile(np.float32((0.2, 1, 0)), (HEIGHT, size, 1))
    for column, before, after in ((78, 0.2, 0.5), (98, 0.5, 0.7), (119, 0.7, 0.9)):
        numbers[:, column:], numbers[:, column] = (after, 1, 0), (after, 0.5, before)
    assert widths(pen(taper=1), inputs, 78, 98, 119) == pytest.approx([2] * 3, abs=0.15)


def test_crowded_lines_lighten_and_a_lone_one_does_not():
    inputs = cards((WHOLE, (20, 50), 5), *((WHOLE, (x, x + 3), 5) for x in range(90, 180, 6)))
    plain, eased = (widths(pen(crowding=amount), inputs, 20, 135) for amount in (0, 1))
    assert eased[0] == pytest.approx(plain[0], rel=0.02) and 0.2 < eased[1] / plain[1] < 0.7


@pytest.mark.parametrize("unsteady", [{"waver": 1}, {"breaks": 1}])
def test_an_unsteady_line_moves_with_its_surface(unsteady):
    def drawn(shift, **values):
        tall = cards((WHOLE, (60, 140), 5), shift=shift)
        tall = {name: np.tile(each, (10,) + (1,) * (each.ndim - 1)) for name, each in tall.items()}
        tall["rest"][..., 0] = np.arange(1080)[:, None] / 50
        look = only("outline", width=3, smooth=True, split=0, **values)
        return ink_of(Stylizer(look)(tall))[:, 50 + shift : 70 + shift]

    ink = drawn(0, **unsteady)
    assert np.abs(ink - drawn(13, **unsteady)).max() < 0.02
    if "waver" in unsteady:
        assert 0.5 < straightness(ink.T) < 3 and unevenness(ink.T) < 0.35
    else:
        assert 0.02 < (ink.sum(axis=1) < 0.3).mean() < 0.4


def test_a_tinted_line_is_a_darker_shade_of_the_nearer_surface():
    inputs = cards((WHOLE, (50, 150), 5))
    inputs["image"][..., :3] = np.where(inputs["depth"][..., None] < 9, (240, 120, 40), (0, 0, 255))
    red, green, blue = Stylizer(pen(3, tint=1, on_paper=False))(inputs)[50, 49, :3]
    assert 140 > red > 80 and red > green * 2 and blue < 12


def test_a_narrow_gap_between_assets_is_an_outer_contour_only_if_asked():
    inputs = cards((WHOLE, (0, 100), 5), (WHOLE, (100, 200), 5.15))
    inputs["asset_id"] = np.where(inputs["depth"][..., None] > 5, (0.3, 1, 0), (0.6, 1, 0))
    found = [widths(pen(outer_contours=2, by_asset=on), inputs, 100)[0] for on in (True, False)]
    assert found == pytest.approx([4, 2], abs=0.1)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_holdout_is_no_black_and_stays_clear(scene, engine):
    stage(scene, (160, HEIGHT))
    set_engine(scene, engine, 1)
    scene.render.film_transparent = True
    tree = strip([(-2, 0), (2, 0)]).active_material.node_tree
    holdout = tree.nodes.new("ShaderNodeHoldout")
    tree.links.new(holdout.outputs[0], tree.nodes["Material Output"].inputs[0])
    apply_look(scene, load_look("lines"))
    assert not render(scene)[:, 60:100, 3].any()


def test_the_subjects_line_lies_outside_it_and_other_lines_clear_from_it():
    inputs = cards((WHOLE, (60, 100), 5), (WHOLE, (150, 180), 5))
    inputs["subject"] = ((np.arange(200) < 120) & (inputs["depth"] < 9)).astype(np.float32)
    row = ink_of(Stylizer(pen(subject_line=2))(inputs))[50]
    assert row[50:60].sum() == pytest.approx(4, abs=0.4)
    assert row[60:70].sum() == pytest.approx(1, abs=0.1) == row[140:150].sum()


def test_exact_lines_add_no_third_colour_whatever_the_pen_does(scene):
    row_of_samples(scene, "CYCLES")
    amounts = ("taper", "crowding", "thinning", "halo", "swell", "waver", "breaks", "margin")
    values = dict.fromkeys((*amounts, *KINDS), 0.7)
    look = Look.of(Step.of("dither", ink="#102030"), Step.of("outline", width=20, **values))
    apply_look(scene, look)
    assert colours(render(scene)) == {(16, 32, 48), (255, 255, 255)}


def test_a_cubes_creases_have_no_gaps_at_few_samples(scene):
    stage(scene, (160, HEIGHT), ortho=5)
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, -9), rotation=(0, math.pi / 4, 0.5))
    apply_look(scene, pen(1, smooth=False))
    middle = ink_of(render(scene))[39:69, 62:98]
    assert (middle.sum(axis=1) >= 1).all() and middle.sum() < 45


@pytest.mark.parametrize("turn", [0, 0.22, 0.55])
def test_lines_of_one_pixel_close_at_corners(scene, turn):
    set_size(scene, 160, HEIGHT)
    set_engine(scene, "CYCLES", 1)
    scene.objects["Cube"].rotation_euler.z = turn
    apply_look(scene, pen(1, smooth=False))
    bare = ink_of(render(scene)) == 0
    outside = np.pad(np.zeros_like(bare[2:, 2:]), 1, constant_values=True)
    for _ in range(HEIGHT):
        outside = bare & np.any(
            [outside, *(np.roll(outside, s, a) for s in (1, -1) for a in (0, 1))], 0
        )
    assert (bare & ~outside).mean() > 0.1


def test_a_line_drawing_inks_mesh_outlines_whatever_their_colour():
    hull = np.tile(np.float32(abs(np.arange(40) - 20) < 2), (40, 1))
    inputs = {"image": np.full((40, 40, 4), 255, np.uint8), "hull": hull}
    drawn = Stylizer(only("outline", on_paper=True, split=0, mesh_outlines=1))(inputs)
    assert ((drawn[..., 0] == 0) == hull).all()


def test_a_long_lens_from_far_away_finds_the_gaps_that_a_normal_one_does():
    def line(times, gap):
        inputs = cards((WHOLE, (0, 100), 5 * times), (WHOLE, (100, 200), 5 * times + gap))
        inputs["camera_up"] = np.array((0, 0, 0.2 / times))
        return ink_of(Stylizer(pen(objects=0, intersections=0))(inputs))[50].sum()

    assert [line(1, 0.15), line(20, 0.15)] == pytest.approx([2, 2], abs=0.1)
    assert line(1, 0.05) == line(20, 0.05) == 0
