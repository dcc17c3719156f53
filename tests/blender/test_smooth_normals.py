"""Baked normals are right, disturb nothing, and come back from FBX and glTF."""

import json
import signal
from contextlib import contextmanager

import bmesh
import bpy
import numpy as np
import pytest

from rushing_place.blender.arrays import read_array
from rushing_place.scene.outlines.baking import bake_smooth_normals
from rushing_place.scene.outlines.tangents import corner_vertices, positions
from scripts.testbed import moves, round_trip
from scripts.testbed.round_trip import degrees_between

ops = bpy.ops.rushing_place


def baked(mesh):
    return read_array(mesh.attributes["rp_smooth_normal"].data, "vector", 3)


def edit(mesh, change):
    edited = bmesh.new()
    edited.from_mesh(mesh)
    change(edited)
    edited.to_mesh(mesh)


def split(edited):
    bmesh.ops.split_edges(edited, edges=edited.edges)


def state():
    """What an export must not change."""
    objects = [
        (each.name, each.data, each.select_get(), each.hide_get(), each.modifiers.active)
        for each in bpy.data.objects
    ]
    shown = [
        (m.name, m.show_viewport, m.show_render) for o in bpy.data.objects for m in o.modifiers
    ]
    meshes = [(each.name, each.attributes.keys(), len(each.polygons)) for each in bpy.data.meshes]
    others = [each.keys() for each in (bpy.data.node_groups, bpy.data.shape_keys)]
    poses = [b.matrix_basis.copy() for o in bpy.data.objects if o.pose for b in o.pose.bones]
    return (
        poses,
        objects,
        shown,
        meshes,
        others,
        bpy.context.object,
        bpy.context.scene.frame_current,
    )


def test_a_split_cubes_normals_point_along_its_diagonals_however_it_is_cut(scene):
    mesh = scene.objects["Cube"].data
    edit(mesh, lambda cut: bmesh.ops.triangulate(cut, faces=cut.faces[:3]))
    edit(mesh, split)
    noise = np.random.default_rng(1).uniform(-3e-7, 3e-7, (len(mesh.vertices), 3))
    mesh.vertices.foreach_set("co", (positions(mesh) + noise).ravel())
    before = positions(mesh), read_array(mesh.corner_normals, "vector", 3)
    ops.bake_smooth_normals()
    assert degrees_between(baked(mesh), positions(mesh)).max() < 0.01
    assert np.array_equal(positions(mesh), before[0])
    assert np.array_equal(read_array(mesh.corner_normals, "vector", 3), before[1])


def test_concave_ngons_match_blenders_normals_on_welded_triangles(scene):
    mesh = scene.objects["Cube"].data
    mesh.clear_geometry()
    corners = [(0, 0, 0), (2, 0, 0), (2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0)]
    mesh.from_pydata(corners, [], [range(6)])
    edit(mesh, lambda cut: bmesh.ops.solidify(cut, geom=cut.faces, thickness=1))
    welded = mesh.copy()
    edit(welded, lambda cut: bmesh.ops.triangulate(cut, faces=cut.faces))
    wanted = read_array(welded.vertex_normals, "vector", 3)[corner_vertices(mesh)]
    edit(mesh, split)
    ops.bake_smooth_normals()
    assert degrees_between(baked(mesh)[corner_vertices(mesh)], wanted).max() < 0.01


@pytest.mark.parametrize("store", ["ATTRIBUTE", "UV", "COLOUR"])
def test_cards_slivers_loose_points_and_empty_meshes_bake(scene, store):
    mesh = scene.objects["Cube"].data
    mesh.clear_geometry()
    ops.bake_smooth_normals(store=store)
    card = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
    faces = [(0, 1, 2), (5, 4, 3), (0, 6, 1)]
    mesh.from_pydata([*card, *card, (0.5, 0, 1e-9), (5, 5, 5)], [], faces)
    ops.bake_smooth_normals(store=store)
    ops.bake_smooth_normals()
    assert baked(mesh)[[2, 5], 2].tolist() == [1, -1]
    assert np.linalg.norm(baked(mesh), axis=1) == pytest.approx(1)


def test_tangent_space_follows_the_basis_of_shape_keys_and_needs_no_uvs(scene):
    bpy.ops.mesh.primitive_monkey_add(calc_uvs=False)
    obj = bpy.context.object
    edit(obj.data, lambda cut: bmesh.ops.triangulate(cut, faces=cut.faces))
    ops.bake_smooth_normals()
    wanted = baked(obj.data)[corner_vertices(obj.data)]
    obj.shape_key_add()
    obj.shape_key_add().data[0].co.z += 1
    for _ in range(2):
        ops.bake_smooth_normals(store="UV")
    assert obj.data.uv_layers.keys() == ["UVMap", "rp_smooth_uv"]
    assert obj.data.uv_layers[0].active_render
    found = round_trip.decoded_on(obj.data, read_array(obj.data.uv_layers[1].uv, "vector", 2))
    assert degrees_between(found, wanted).max() < 0.1


def test_linked_meshes_are_named_and_skipped(scene, tmp_path):
    cube, path = scene.objects["Cube"], str(tmp_path / "props.blend")
    theirs = cube.data.copy()
    theirs.name = "Bench"
    bpy.data.libraries.write(path, {theirs})
    bpy.data.meshes.remove(theirs)
    with bpy.data.libraries.load(path, link=True) as (_, wanted):
        wanted.meshes = ["Bench"]
    bpy.data.objects.new("Bench", wanted.meshes[0]).parent = cube
    assert bake_smooth_normals([cube]) == ["Bench"]
    assert "rp_smooth_normal" in cube.data.attributes


@pytest.mark.parametrize("store", ["UV", "COLOUR"])
@pytest.mark.parametrize("suffix", [".fbx", ".glb"])
def test_normals_come_back_from_a_file_with_no_hull(scene, tmp_path, suffix, store):
    bpy.ops.mesh.primitive_cone_add(vertices=7, radius2=0.3)
    cone, path = bpy.context.object, tmp_path / f"cone{suffix}"
    edit(cone.data, split)
    for corner in cone.data.uv_layers[0].uv[:12]:
        corner.vector = (0.3, 0.6)  # as on a palette texture
    cone.shape_key_add()
    ops.add_outline()
    ops.bake_smooth_normals()
    before = state()
    ops.export_model(filepath=str(path), store=store)
    assert state() == before
    reader = round_trip.in_glb if suffix == ".glb" else round_trip.imported
    assert round_trip.worst_error(cone.data, *reader(path, store)) < 0.2
    assert len(round_trip.imported(path, store)[0]) == 3 * (7 * 2 + 5 * 2)


@pytest.mark.parametrize("suffix", [".fbx", ".gltf"])
def test_a_figure_goes_with_its_modifiers_and_its_hidden_rig(scene, tmp_path, suffix):
    figure, path = moves.bending(scene), tmp_path / f"figure{suffix}"
    scene.frame_end = 2
    bone = figure.parent.pose.bones[0]
    for frame in (1, 2):
        bone.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    bone.location.x = 0.3  # not keyed
    figure.parent.hide_set(True)
    figure.modifiers["Smooth"].levels = 1
    ops.add_outline()
    before = state()
    ops.export_model(filepath=str(path))
    assert state() == before
    points, _ = round_trip.imported(path, "UV")
    assert len(points) == 6 * len(figure.data.loops)
    assert any(each.find_armature() for each in bpy.context.selected_objects)


@pytest.mark.parametrize("preset", ["toon", "cel", "paint", "toon-graph"])
def test_a_stylised_material_goes_as_its_plain_colour(scene, tmp_path, preset):
    cube = bpy.context.object
    shader = cube.active_material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = 0.5, 0.25, 0.125, 1
    bpy.ops.rushing_place.assign_material(preset=preset)
    tree = cube.active_material.node_tree

    def wiring():
        return set(tree.nodes), {(link.from_socket, link.to_socket) for link in tree.links}

    before = wiring()
    bpy.ops.rushing_place.export_model(filepath=str(tmp_path / "cube.gltf"))
    [material] = json.loads((tmp_path / "cube.gltf").read_text())["materials"]
    assert material["pbrMetallicRoughness"]["baseColorFactor"] == [0.5, 0.25, 0.125, 1]
    assert "emissiveFactor" not in material
    assert wiring() == before


def test_a_stylised_material_under_a_canvas_exports(scene, tmp_path):
    cube, ops = bpy.context.object, bpy.ops.rushing_place
    ops.assign_material(preset="toon")
    ops.add_canvas(resolution=16)
    bpy.context.object.select_set(False)
    cube.select_set(True)
    ops.make_paintable(mode="MATERIAL", material=cube.active_material.name)
    ops.export_model(filepath=str(tmp_path / "cube.gltf"))
    assert len(json.loads((tmp_path / "cube.gltf").read_text())["materials"]) == 1


def test_an_export_that_would_lose_something_is_refused(scene, tmp_path):
    with pytest.raises(RuntimeError, match="must end in"):
        ops.export_model(filepath=str(tmp_path / "cube.obj"))
    scene.objects["Cube"].shape_key_add()
    scene.objects["Cube"].modifiers.new("Mirror", "MIRROR")
    with pytest.raises(RuntimeError, match="shape keys"):
        ops.export_model(filepath=str(tmp_path / "cube.glb"))
    assert not list(tmp_path.iterdir())


def test_imports_are_baked_through_their_hierarchy_only_when_asked(scene, tmp_path):
    bpy.ops.mesh.primitive_cone_add()
    bpy.context.object.parent = scene.objects["Cube"]
    path = str(tmp_path / "props.glb")
    bpy.ops.export_scene.gltf(filepath=path)
    for is_on in (False, True):
        scene.rp_bake_on_import = is_on
        bpy.ops.import_scene.gltf(filepath=path)
        assert sum("rp_smooth_normal" in each.attributes for each in bpy.data.meshes) == 2 * is_on


@pytest.mark.parametrize("suffix", [".fbx", ".glb"])
def test_normals_are_the_first_colour_set_even_beside_colours_in_use(scene, tmp_path, suffix):
    cube, path = scene.objects["Cube"], tmp_path / f"cube{suffix}"
    cube.data.color_attributes.new("Dirt", "FLOAT_COLOR", "CORNER")
    tree = cube.active_material.node_tree
    dirt = tree.nodes.new("ShaderNodeVertexColor")
    dirt.layer_name = "Dirt"
    tree.links.new(dirt.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])
    ops.bake_smooth_normals()
    ops.export_model(filepath=str(path), store="COLOUR")
    reader = round_trip.in_glb if suffix == ".glb" else round_trip.imported
    assert round_trip.worst_error(cube.data, *reader(path, "COLOUR")) < 0.2
    round_trip.imported(path, "COLOUR")
    assert len(bpy.context.selected_objects[0].data.color_attributes) == 2


@pytest.mark.parametrize("store", ["UV", "COLOUR"])
def test_the_manuals_signs_suit_unreals_fbx_importer(scene, tmp_path, store):
    """It mirrors Y, negates the bitangent and turns V over."""
    ops.export_model(filepath=str(tmp_path / "cube.fbx"), store=store)
    points, _ = round_trip.imported(tmp_path / "cube.fbx", store)
    mesh, mirror = bpy.context.selected_objects[0].data, np.array([1, -1, 1])
    normal, tangent = (read_array(mesh.loops, name, 3) * mirror for name in ("normal", "tangent"))
    bitangent = -read_array(mesh.loops, "bitangent", 3) * mirror
    sign = np.sign((np.cross(normal, tangent) * bitangent).sum(axis=1, keepdims=True))
    if store == "UV":  # and the shader changes no sign
        stored = read_array(mesh.uv_layers[-1].uv, "vector", 2) * (1, -1) + (0, 1)
    else:  # and the shader negates n.y
        stored = read_array(mesh.color_attributes[0].data, "color", 4) * (1, -1, 1, 1) + (
            0,
            1,
            0,
            0,
        )
    found = round_trip.decoded(stored, normal, tangent, sign)
    assert degrees_between(found, points * mirror).max() < 0.2


@contextmanager
def room_for(size):
    """As on a full disk, no file can grow past this many bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def subdivide(cube):
    cube.modifiers.new("Smooth", "SUBSURF").levels = 5


def add_texture(cube):
    tree = cube.active_material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.new("Fine noise 100%", 256, 256)
    node.image.pixels = np.random.default_rng(1).random(256 * 256 * 4)
    tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])


@pytest.mark.parametrize(
    ("suffix", "enlarge"),
    [(".fbx", subdivide), (".glb", subdivide), (".glb", add_texture), (".gltf", add_texture)],
)
def test_a_full_disk_is_an_error_that_keeps_the_earlier_export(scene, tmp_path, suffix, enlarge):
    path = str(tmp_path / f"cube{suffix}")
    ops.export_model(filepath=path)
    earlier = {each: each.read_bytes() for each in tmp_path.iterdir()}
    enlarge(scene.objects["Cube"])
    before = state()
    with room_for(60_000), pytest.raises(RuntimeError, match=r"not write.*(too large|cut short)"):
        ops.export_model(filepath=path)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == earlier
    assert state() == before
    assert ops.export_model(filepath=path, store="COLOUR") == {"FINISHED"}
