"""The check before rendering, and its fixes."""

import shutil

import bpy
import pytest
from simulated import add_physics, add_rigid_body, add_zone, height_on, reopened, subjects

from rushing_place.blender.originals import changed
from rushing_place.errors import UserError
from rushing_place.headless.checking import note_trial_problems, remedy
from rushing_place.headless.overrides import apply_overrides
from rushing_place.scene.film.check import find_problems, picture_files, strip_problems

ops = bpy.ops.rushing_place


@pytest.mark.parametrize(
    ("add", "subject"),
    [
        (add_physics("CLOTH"), "Cube: cloth"),
        (add_physics("SOFT_BODY"), "Cube: soft body"),
        (add_physics("PARTICLE_SYSTEM"), "Cube: particles"),
        (add_rigid_body, "Scene: rigid bodies"),
        (add_zone, "Cube: simulation zone"),
    ],
)
def test_once_baked_a_frame_alone_is_that_frame_in_sequence(scene, tmp_path, add, subject):
    scene.frame_end = 12
    add(scene.objects["Cube"])
    in_sequence = [height_on(scene, frame) for frame in range(1, 11)]
    assert in_sequence[-1] < in_sequence[0] - 0.1
    scene.frame_set(1)
    scene = reopened(tmp_path / "shot.blend")
    assert subjects(scene) == [subject]

    ops.bake_simulations()
    assert (scene.frame_current, len(bpy.data.objects)) == (1, 3)
    scene = reopened(tmp_path / "shot.blend")
    assert subjects(scene) == []
    assert height_on(scene, 10) == pytest.approx(in_sequence[-1], abs=1e-3)
    assert not (tmp_path / "blendcache_shot").exists()


@pytest.mark.parametrize("kind", ["cloth", "simulation zone"])
def test_a_bake_on_disk_counts_only_while_it_is_there(scene, tmp_path, kind):
    scene.frame_end = 12
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot [1].blend"))
    if kind == "cloth":
        add_physics("CLOTH")(scene.objects["Cube"]).point_cache.use_disk_cache = True
        bpy.ops.ptcache.bake_all()
    else:
        zone = add_zone(scene.objects["Cube"])
        zone.bake_target = "DISK"
        bpy.ops.object.geometry_node_bake_single(
            session_uid=zone.id_data.session_uid,
            modifier_name="Sink",
            bake_id=zone.bakes[0].bake_id,
        )
    scene = reopened(tmp_path / "shot [1].blend")
    assert subjects(scene) == []
    cache = tmp_path / "blendcache_shot [1]"
    assert {path for _, path in picture_files(scene)} == set(cache.rglob("*.*"))
    shutil.rmtree(cache)
    assert subjects(scene) == [f"Cube: {kind}"]
    ops.bake_simulations()
    assert subjects(scene) == []


def test_a_bake_that_cannot_go_in_the_file_is_left_to_the_artist(scene):
    scene.objects["Cube"].modifiers.new("Paint", "DYNAMIC_PAINT")
    bpy.ops.dpaint.type_toggle(type="CANVAS")
    ops.bake_simulations()
    [problem] = find_problems(scene)
    assert (problem.subject, problem.is_fixable) == ("Cube: dynamic paint", False)


def test_what_no_render_sees_is_no_problem(scene):
    cube = scene.objects["Cube"]
    add_physics("CLOTH")(cube)
    cube.hide_render = True
    assert subjects(scene) == []
    follower = bpy.data.objects.new("Follower", cube.data)
    scene.collection.objects.link(follower)
    follower.modifiers.new("Follow", "SURFACE_DEFORM").target = cube
    assert subjects(scene) == ["Cube: cloth"]
    cube.modifiers[0].show_render = False
    follower.modifiers.new("Fur", "PARTICLE_SYSTEM").particle_system.settings.type = "HAIR"
    assert subjects(scene) == []


def absent_image(path, source="FILE"):
    image = bpy.data.images.new(path, 4, 4)
    image.source, image.filepath = source, path
    return image


def add_texture(scene, image):
    tree = scene.objects["Cube"].active_material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs[0])


@pytest.mark.parametrize(
    ("written", "source", "files"),
    [
        ("wall.png", "FILE", ["wall.png"]),
        ("wall.<UDIM>.png", "TILED", ["wall.1001.png"]),
        ("fire_01.png", "SEQUENCE", ["fire_01.png", "fire_02.png"]),
    ],
)
def test_a_missing_texture_is_named_until_it_is_there(scene, tmp_path, written, source, files):
    add_texture(scene, absent_image(f"//maps\\{written}", source))
    scene = reopened(tmp_path / "shot.blend")
    assert subjects(scene) == [written]
    (tmp_path / "maps").mkdir()
    for name in files:
        (tmp_path / "maps" / name).touch()
    assert subjects(scene) == []
    assert sorted(path.name for _, path in picture_files(scene)) == files


def test_pictures_that_are_not_drawn_may_be_missing(scene):
    add_texture(scene, absent_image("/gone/unlinked.png"))
    add_texture(scene, absent_image("/gone/drawn.png"))
    scene.camera.data.background_images.new().image = absent_image("/gone/reference.png")
    absent_image("/gone/unused.png").use_fake_user = True
    assert subjects(scene) == ["drawn.png"]
    with pytest.raises(RuntimeError, match=r"drawn\.png, which is missing"):
        ops.render_film()


def test_find_files_relinks_textures_and_libraries(scene, tmp_path):
    library = tmp_path / "props.blend"
    bpy.data.libraries.write(str(library), {scene.objects["Cube"]})
    with bpy.data.libraries.load(str(library), link=True) as (_, linked):
        linked.objects = ["Cube"]
    add_texture(scene, absent_image("//wall.png"))
    scene.collection.objects.link(linked.objects[0])
    (tmp_path / "moved/deep").mkdir(parents=True)
    library.rename(tmp_path / "moved/props.blend")
    (tmp_path / "moved/deep/wall.png").write_text("a picture")
    scene = reopened(tmp_path / "shot.blend")
    assert subjects(scene) == ["props.blend", "wall.png"]
    ops.find_files(directory=str(tmp_path / "moved"))
    assert subjects(scene) == []
    assert {path.name for _, path in picture_files(scene)} == {"props.blend", "wall.png"}


def test_an_object_that_its_library_has_lost_is_named(scene, tmp_path):
    library = tmp_path / "props.blend"
    bpy.data.libraries.write(str(library), {scene.objects["Cube"]})
    with bpy.data.libraries.load(str(library), link=True) as (_, linked):
        linked.objects = ["Cube"]
    scene.collection.objects.link(linked.objects[0])
    bpy.data.libraries.write(str(tmp_path / "other.blend"), {scene.objects["Light"]})
    (tmp_path / "other.blend").replace(library)
    [problem] = find_problems(reopened(tmp_path / "shot.blend"))
    assert "'Cube', which" in problem.text


@pytest.mark.parametrize(
    ("expression", "needs_scripts"),
    [
        ("sin(frame) * 2", False),
        ("10 ** hypot(frame, 1) % 3", False),
        ("noise.random()", True),
        ("bpy.context.scene.frame_current", True),
        ("lift(frame)", True),
    ],
)
def test_drivers_are_judged_as_blender_judges_them(scene, tmp_path, expression, needs_scripts):
    scene.objects["Cube"].driver_add("location", 2).driver.expression = expression
    assert subjects(scene) == ["Cube"] * needs_scripts
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"), use_scripts=False)
    bpy.context.scene.frame_set(2)
    assert bpy.app.autoexec_fail == needs_scripts


def test_colour_settings_matter_only_under_a_look(scene):
    scene.view_settings.exposure = 1
    assert subjects(scene) == []
    ops.apply_look(preset="one-bit")
    scene.view_settings.exposure = 1
    assert subjects(scene) == ["Exposure"]
    ops.fix_colour()
    assert subjects(scene) == []


def test_a_scene_needs_a_camera_unless_it_is_an_edit(scene):
    scene.camera = None
    assert subjects(scene) == []
    bpy.data.objects.remove(scene.objects["Camera"])
    assert [each.text for each in find_problems(scene)] == ["Scene 'Scene' has no camera."]
    scene.sequence_editor_create().strips.new_effect("Card", "COLOR", 1, 1, length=3)
    assert find_problems(scene) == strip_problems(scene) == []


def test_the_command_names_the_scenes_that_have_a_camera(scene):
    with pytest.raises(UserError, match=r"'Edit' has no camera\. --scene takes .*: Scene\."):
        apply_overrides(bpy.data.scenes.new("Edit"))


def test_strips_that_replace_the_cameras_picture_are_named(scene):
    editor = scene.sequence_editor_create()
    title = editor.strips.new_effect("Title", "TEXT", 2, 900, length=3)
    assert [each.subject for each in strip_problems(scene)] == ["Title"]
    with pytest.raises(RuntimeError, match="'Title', replace the camera's picture"):
        ops.render_film()
    for owner, name in (
        (title, "mute"),
        (editor.channels[2], "mute"),
        (scene.render, "use_sequencer"),
    ):
        with changed(owner, **{name: not getattr(owner, name)}):
            assert strip_problems(scene) == []
    editor.strips.new_scene("Shot", scene, 1, 1)
    assert strip_problems(scene) == []


def test_a_strips_missing_file_is_named_if_the_shot_shows_it(scene, tmp_path):
    strips = scene.sequence_editor_create().strips
    strips.new_scene("Shot", scene, 1, 1)
    (tmp_path / "1.png").touch()
    plate = strips.new_image("Plate", str(tmp_path / "1.png"), 2, 4)
    plate.elements.append("2.png")
    assert [each.subject for each in strip_problems(scene)] == ["2.png"]
    scene.frame_end = 4
    assert strip_problems(scene) == []
    scene.frame_end = 5
    assert remedy(*strip_problems(scene)) == "Use Find Files in the sidebar's Film panel."


def test_a_compositor_needs_a_camera_only_to_read_the_scene(scene):
    bpy.data.objects.remove(scene.camera)
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Card", "CompositorNodeTree")
    assert subjects(scene) == []
    with changed(scene.render, use_compositing=False):
        assert subjects(scene) == ["Scene"]
    tree.nodes.new("CompositorNodeRLayers")
    assert subjects(scene) == ["Scene"]


def test_a_sheet_notes_a_missing_texture(scene, tmp_path, capsys):
    texture = scene.world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.new("Sky", 1, 1)
    texture.image.source, texture.image.filepath = "FILE", str(tmp_path / "sky.png")
    background = scene.world.node_tree.nodes["Background"]
    scene.world.node_tree.links.new(texture.outputs[0], background.inputs[0])
    note_trial_problems(scene)
    assert "sky.png, which is missing" in capsys.readouterr().out
