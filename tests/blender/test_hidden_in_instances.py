"""What a collection hides from renders stays hidden when its instance is restyled or outlined."""

import bpy
import numpy as np
import pytest
from pass_stage import rendered
from test_outlined_copies import coverage, cube_in, instance, props

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.outlines.hull import add_outline, remove_outline
from rushing_place.scene.subject import set_subject
from rushing_place.scene.surfaces.shown_objects import keep_hidden_out

MIDDLE = 36, 48


def kit(scene):
    """A cube that shows, with one on its left that is hidden, and one in a hidden collection."""
    collection, _ = props(scene)
    spare = cube_in(collection, (-3, 0, -30))
    spare.hide_render = True
    proxies, extras = (bpy.data.collections.new(each) for each in ("Proxies", "Extras"))
    for child, place in ((proxies, (3, 0, -30)), (extras, (0, 3, -30))):
        cube_in(child, place)
        collection.children.link(child)
    proxies.hide_render = True
    return instance(collection, scene.collection, (0, 0, -20)), spare


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_restyled_instance_covers_what_it_did(scene, is_nested):
    copy, _ = kit(scene)
    if is_nested:
        scene.collection.objects.unlink(copy)
        (outer := bpy.data.collections.new("Outer")).objects.link(copy)
        copy = instance(outer, scene.collection)
    before = coverage(scene)
    assign_material(scene, [copy], "paint")
    assert before[MIDDLE] == 1 and np.array_equal(coverage(scene), before)
    revert_material([copy])
    assert not copy.modifiers and ".RP Shown Objects" not in bpy.data.node_groups


def test_an_outline_goes_round_only_what_shows(scene):
    copy, _ = kit(scene)
    before = coverage(scene)
    add_outline(scene, [copy], width=2)
    assert 1.1 < coverage(scene).sum() / before.sum() < 1.9
    remove_outline(scene, [copy])
    assert not copy.modifiers


def test_keyed_visibility_is_followed(scene):
    copy, spare = kit(scene)
    for frame in (1, 2):
        spare.hide_render = frame == 1
        spare.keyframe_insert("hide_render", frame=frame)
    assign_material(scene, [copy], "paint")
    for frame in (1, 2):
        scene.frame_set(frame)
        assert coverage(scene)[[36, 36], [26, 70]].tolist() == [frame - 1, 0]


def test_an_object_that_the_collection_gains_is_never_missing(scene):
    copy, _ = kit(scene)
    assign_material(scene, [copy], "paint")
    cube_in(copy.instance_collection, (0, -3, -30))

    def faces():
        shown = bpy.context.evaluated_depsgraph_get().object_instances
        return sum(len(each.object.data.polygons) for each in shown if each.object.type == "MESH")

    assert faces() == 5 * 6
    assert keep_hidden_out() and faces() == 3 * 6


def test_an_object_that_its_library_renames_is_never_missing(scene, tmp_path):
    copy, _ = kit(scene)
    own, path = copy.instance_collection, str(tmp_path / "kit.blend")
    bpy.data.libraries.write(path, {own})
    with bpy.data.libraries.load(path, link=True) as (_, loaded):
        loaded.collections = ["Props"]
    [copy.instance_collection] = loaded.collections
    add_outline(scene, [copy])
    own.objects[0].name = "Renamed"
    bpy.data.libraries.write(path, {own})
    stale = copy.modifiers[0].node_group
    stale.use_fake_user = True
    bpy.data.libraries[0].reload()
    assert copy.modifiers[0].node_group != stale
    copy.modifiers[0].node_group = stale  # As it stays with no extension.
    shown = bpy.context.evaluated_depsgraph_get().object_instances
    assert "Renamed" in [each.object.name for each in shown]


def test_a_restyled_instance_can_be_the_subject_without_its_twin(scene):
    copy, _ = kit(scene)
    instance(copy.instance_collection, scene.collection, (3, 0, -20))
    assign_material(scene, [copy], "paint")
    apply_look(scene, load_look("lines"))
    set_subject(scene, [copy])
    [subject] = rendered(scene, "subject")
    assert subject[36, [48, 70], 0].tolist() == [1, 0]
