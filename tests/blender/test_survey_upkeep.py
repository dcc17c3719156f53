"""What a look knows of the scene stays true through edits, and a slider does not pay for it."""

import cProfile
import pstats

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit
from test_seen_through import DISC, GLASS, shader_of, textured

from rushing_place.backends.compositor.openings import Kind
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.mattes import chosen
from rushing_place.scene.compositing.rest_openings import MOST_TEXTURES
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.compositing.survey import survey
from rushing_place.scene.film.check import find_notes
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look
from rushing_place.scene.subject import set_subject, subject_of
from rushing_place.ui.look.passes import faults

LINES = Look.of(Step.of("outline"))


def update():
    bpy.context.view_layer.update()


def calls_in_update(name):
    with cProfile.Profile() as profile:
        update()
    return sum(row[0] for key, row in pstats.Stats(profile).stats.items() if key[2] == name)


def test_a_slider_needs_no_survey_and_a_shared_mesh_is_read_once(scene):
    pane = card(0, **GLASS)
    scene.collection.objects.link(pane.copy())
    apply_look(scene, LINES)
    update()
    effect_nodes(scene)[1].inputs["Width"].default_value += 1
    assert calls_in_update("_survey") == 0
    shader_of(pane).inputs["IOR"].default_value = 1.3
    assert calls_in_update("faces_of") == 1


@pytest.mark.parametrize("is_edited", [False, True])
def test_one_pane_in_a_large_mesh_is_a_window(scene, is_edited):
    glass = card(0, **GLASS).active_material
    bpy.data.objects.remove(bpy.context.object)
    bpy.ops.mesh.primitive_uv_sphere_add()
    mesh = bpy.context.object.data
    mesh.materials.append(None)
    mesh.materials.append(glass)
    mesh.polygons[100].material_index = 1
    bpy.ops.object.mode_set(mode="EDIT" if is_edited else "OBJECT")
    assert survey(scene).sights.has(Kind.GLASS)


@pytest.mark.parametrize("wrong", [np.nan, np.inf])
def test_faces_at_no_finite_place_do_not_count(scene, wrong):
    pane = card(0, **GLASS)
    places = np.array([(x, y, 0) for x in range(3) for y in range(2)], "f")
    places[0, 0] = wrong
    pane.data.clear_geometry()
    pane.data.from_pydata(places, [], [(0, 1, 3, 2), (2, 3, 5, 4)])
    apply_look(scene, LINES)
    assert survey(scene).sights.has(Kind.GLASS)
    pane.data.vertices.foreach_set("co", places.ravel() * np.nan)
    assert not survey(scene).sights.has(Kind.GLASS)


@pytest.mark.parametrize(("grey", "mirror"), [(0, 0), (0.02, 0), (0.3, 0), (1, 0.98), (1, 0.2)])
def test_glass_that_lets_hardly_any_light_through_is_no_window(scene, grey, mirror):
    pane = card(0, **GLASS | {"Base_Color": (grey, grey, grey, 1)})
    builder = TreeBuilder(pane.active_material.node_tree)
    coat = builder.add("ShaderNodeBsdfAnisotropic").outputs[0]
    mixed = builder.add("ShaderNodeMixShader", {0: mirror, 1: shader_of(pane).outputs[0], 2: coat})
    builder.feed(builder.tree.nodes["Material Output"].inputs["Surface"], mixed.outputs[0])
    assert survey(scene).sights.has(Kind.GLASS) == (grey * (1 - mirror) > 0.1)


def test_a_texture_is_read_again_when_painted_saved_packed_or_reloaded(scene, tmp_path):
    image = shader_of(textured(card(0), DISC)).inputs["Alpha"].links[0].from_node.image

    def paint(target, alphas):
        target.pixels = np.dstack([np.ones((64, 64, 3)), alphas]).ravel()

    def is_glazing():
        return survey(scene).sights.has(Kind.WINDOW)

    tinted, image.filepath_raw = DISC * 0.1 + 0.2, str(tmp_path / "alpha.png")
    for keep in (image.update, image.save):
        for alphas in (tinted, DISC):
            paint(image, alphas)
            keep()
            assert is_glazing() == (alphas is tinted)
    paint(other := bpy.data.images.new("Other", 64, 64, alpha=True), tinted)
    other.save(filepath=image.filepath)
    assert not is_glazing()
    image.reload()
    assert is_glazing()
    for alphas in (DISC, tinted):
        paint(image, alphas)
        image.pack()
        assert is_glazing() == (alphas is tinted)


def test_cut_outs_that_are_lost_behind_a_window_are_named(scene):
    daylit(scene, (16, 16))
    lace = card(0)
    builder = TreeBuilder(lace.active_material.node_tree)
    builder.feed(shader_of(lace).inputs["Alpha"], builder.add("ShaderNodeTexChecker").outputs[1])
    apply_look(scene, LINES)
    assert not faults(scene)
    card(0, z=-4, **GLASS)
    update()
    assert [each.subject for each in faults(scene)] == [lace.name]
    for _ in range(MOST_TEXTURES + 1):
        textured(card(0), DISC)
    update()
    assert len(find_notes(scene)) == 2


def test_glass_that_eevee_does_not_see_through_is_named(scene):
    glass = card(0, **GLASS).active_material
    apply_look(scene, LINES)
    for traced in ((False, False), (True, False), (False, True), (True, True)):
        scene.eevee.use_raytracing, glass.use_raytrace_refraction = traced
        assert bool(find_notes(scene)) != all(traced)


def targets_after(step):
    step()
    update()
    scene = bpy.context.scene
    return [each.name for each in (*subject_of(scene), *chosen(effect_nodes(scene)[1]))]


@pytest.fixture
def cube(scene):
    apply_look(scene, LINES)
    set_subject(scene, [cube := bpy.data.objects["Cube"]])
    limit_effect(scene, 1, [cube])
    update()
    return cube


@pytest.mark.parametrize("adds_another", [False, True])
@pytest.mark.undo
def test_a_deleted_target_frees_its_name_and_undo_brings_it_back(cube, adds_another):
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    # In the window, Delete's undo step is saved before upkeep runs.
    cube.users_collection[0].objects.unlink(cube)
    assert targets_after(bpy.ops.ed.undo_push) == [] and "Cube" not in bpy.data.objects
    if adds_another:
        bpy.ops.mesh.primitive_cube_add()
        assert targets_after(bpy.ops.ed.undo_push) == [] and bpy.context.object.name == "Cube"
        assert targets_after(bpy.ops.ed.undo) == []
    assert targets_after(bpy.ops.ed.undo) == ["Cube", "Cube"]
    assert not bpy.data.objects["Cube"].keys()
    assert targets_after(bpy.ops.ed.redo) == [] and "Cube" not in bpy.data.objects


@pytest.mark.parametrize("is_blurred", [False, True])
def test_a_deleted_target_is_not_saved(scene, cube, tmp_path, is_blurred):
    scene.collection.objects.link(cube)
    scene.render.engine, scene.render.use_motion_blur = "CYCLES", is_blurred
    update()
    cube.select_set(True)
    assert targets_after(bpy.ops.object.delete) == []
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path / "shot.blend")), copy=True)
    with bpy.data.libraries.load(path) as (saved, _):
        assert {*saved.objects} - {".RP Origin", ".RP Pinhole"} == {"Camera", "Light"}


def test_a_target_that_moves_to_a_collection_outside_the_scene_stays(cube):
    cube.users_collection[0].objects.unlink(cube)
    update()
    bpy.data.collections.new("Prop").objects.link(cube)
    bpy.ops.object.collection_instance_add(collection="Prop")
    assert targets_after(update) == ["Cube", "Cube"]
