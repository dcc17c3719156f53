"""Live Preview and the Playblast button, judged by what a real window shows."""

import os
from itertools import combinations

import numpy as np
import pytest
from scipy import ndimage

# Set RP_GPU_BACKEND=vulkan to run these on Vulkan.
WINDOW = {"size": (640, 480), "backend": os.environ.get("RP_GPU_BACKEND")}
INK, PAPER = (16, 32, 96), (250, 240, 200)

WATCH = """
    import gpu
    ops, counts = bpy.ops.rushing_place, {"compiles": 0, "draws": 0}
    previews = lambda: module("ui.live.hooks")._previews
    Shader = module("backends.glsl.program").FullFrameShader
    real_init = Shader.__init__

    def counted_init(*args):
        counts["compiles"] += 1
        real_init(*args)

    def count_draw():
        counts["draws"] += 1

    def space():
        return viewport().spaces.active

    def set_values(*settings):
        module("scene.look").change_settings(scene(), settings)

    def in_viewport():
        return bpy.context.temp_override(window=window(), area=viewport(), region=region("WINDOW"))

    Shader.__init__ = counted_init
    bpy.types.SpaceView3D.draw_handler_add(count_draw, (), "WINDOW", "POST_PIXEL")
    bpy.context.preferences.system.viewport_aa = "FXAA"
"""


@pytest.fixture(scope="module", autouse=True)
def watched(window):
    window.run(WATCH)
    if WINDOW["backend"]:
        assert window.ask("gpu.platform.backend_type_get()") == WINDOW["backend"].upper()


@pytest.fixture(autouse=True)
def previewed_cube(window, watched):
    window.run("bpy.ops.wm.read_homefile(use_factory_startup=True, load_ui=False)")
    window.run("""
        ops.apply_look()
        set_values("dither.ink=#102060", "dither.paper=#faf0c8")
        space().overlay.show_overlays = space().show_gizmo = False
        space().region_3d.view_perspective, space().region_3d.view_distance = "PERSP", 9
        space().shading.type, space().shading.rushing_place_live = "SOLID", True
    """)


def shown(window):
    """The viewport, without the arrows and rounded corners at its edges."""
    return np.array(window.screenshot("WINDOW").convert("RGB"))[12:-12, 16:-16].astype(int)


def is_ink_or_paper(picture):
    return (picture == INK).all(axis=2) | (picture == PAPER).all(axis=2)


def is_same(picture, other):
    """Off screen, Blender now and then blackens pixels that touch the empty background."""
    return (picture != other).any(axis=2).sum() <= 20


def is_orange(picture):
    red, green, blue = picture.transpose(2, 0, 1)
    return (red > 200) & (green > 100) & (green < 190) & (blue < 90)


def comes_to_rest(window):
    before = window.ask("counts['draws']")
    window.ask("(None for _ in range(300))")
    return window.ask("counts['draws']") == before


def test_ink_is_exact_and_an_idle_viewport_is_not_redrawn(window):
    for perspective in ("PERSP", "ORTHO"):
        window.run(f"space().region_3d.view_perspective = {perspective!r}")
        picture = shown(window)
        assert is_ink_or_paper(picture).all()
        assert 0.02 < (picture == PAPER).all(axis=2).mean() < 0.5
    window.until(lambda: comes_to_rest(window))
    assert window.ask("space().shading.show_object_outline")


def test_selection_wires_and_text_stay_on_top_and_are_not_stylised(window):
    bare = shown(window)
    window.run("space().overlay.show_overlays = True")
    for mode in ("OBJECT", "EDIT"):
        window.run(f"with in_viewport(): bpy.ops.object.mode_set(mode={mode!r})")
        picture = shown(window)
        assert is_orange(picture).sum() > 300
        assert (picture[:40, :150].min(axis=2) > 235).sum() > 50, "the view's name is white"
        assert (picture == bare)[is_ink_or_paper(picture)].all(axis=1).mean() > 0.999

    window.run("""
        with in_viewport():
            bpy.ops.view3d.select_box(xmin=0, xmax=640, ymin=0, ymax=480, mode="SET")
        space().show_gizmo = True
    """)
    assert window.ask("bpy.data.meshes['Cube'].total_vert_sel") == 7, "one corner is hidden"
    assert (shown(window) != picture).any(axis=2).sum() > 2000, "the gizmos"


def test_in_camera_view_the_marks_are_those_of_the_camera_frame(window):
    window.run("""
        ops.apply_look(preset="halftone")
        set_values("halftone.ink=#102060", "halftone.paper=#faf0c8", "halftone.density=10")
        set_values("halftone.angle=0")
        bpy.data.objects.remove(bpy.data.objects["Cube"])
        scene().camera.data.shift_x = 0.2
        space().region_3d.view_perspective = "CAMERA"
    """)
    for zoom in (0, 15):
        window.run(f"space().region_3d.view_camera_zoom = {zoom}")
        picture = shown(window)
        rows, columns = np.nonzero(is_ink_or_paper(picture))
        assert np.ptp(columns) / np.ptp(rows) == pytest.approx(16 / 9, rel=0.02)
        down_the_frame = (picture == PAPER).all(axis=2).mean(axis=1)[rows.min() : rows.max()]
        assert np.abs(np.fft.rfft(down_the_frame))[1:].argmax() + 1 == 10


def test_dragging_and_playing_change_the_picture_and_compile_nothing(window):
    window.run("""
        white = module("scene.compositing.stack").effect_nodes(scene())[0].inputs["White"]
        for frame, white.default_value in ((1, 1), (3, 0.3)):
            white.keyframe_insert("default_value", frame=frame)
        scene().frame_set(1)
    """)
    compiles, pictures = window.ask("counts['compiles']"), [shown(window)]
    for step in ("set_values('dither.density=60')", "set_values('dither.pattern=bayer')"):
        window.run(step)
        pictures.append(shown(window))
    window.run("scene().frame_end = 3\nwith in_viewport(): bpy.ops.screen.animation_play()")
    window.until(lambda: not is_same(shown(window), pictures[-1]))
    window.run("with in_viewport(): bpy.ops.screen.animation_cancel()\nscene().frame_set(3)")
    pictures.append(shown(window))
    assert not any(is_same(*pair) for pair in combinations(pictures, 2))
    assert window.ask("counts['compiles']") == compiles


def test_material_shading_has_the_looks_tone_and_lines_and_is_stylised_once(window):
    window.run("""
        ops.remove_look()
        scene().view_settings.exposure, scene().eevee.taa_samples = 1.5, 1
        scene().render.dither_intensity = 0
        space().shading.use_scene_lights = space().shading.use_scene_world = True
        space().shading.type = "MATERIAL"
    """)
    window.until(lambda: comes_to_rest(window))
    plain = shown(window)
    window.run("ops.apply_look(); set_values('dither.enabled=false', 'outline.margin=0')")
    window.until(lambda: comes_to_rest(window))
    lines = np.abs(shown(window) - plain).max(axis=2) > 3
    assert 0.002 < lines.mean() < 0.03
    assert ndimage.label(~lines)[1] >= 4, "the sky and three faces"

    window.run("space().shading.use_compositor = 'ALWAYS'")
    window.until(lambda: comes_to_rest(window))
    with_both = shown(window)
    window.run("space().shading.rushing_place_live = False")
    window.until(lambda: comes_to_rest(window))
    assert is_same(shown(window), with_both)
    window.run("space().shading.use_compositor = 'DISABLED'")


def test_it_survives_undo_more_viewports_and_windows_and_being_disabled(window):
    # A room leaves no empty background, so undo must give back every pixel.
    window.run("with in_viewport(): bpy.ops.mesh.primitive_cube_add(size=40)")
    before = shown(window)
    window.run("bpy.ops.ed.undo_push(); ops.apply_look('EXEC_DEFAULT', True, preset='halftone')")
    assert not is_same(shown(window), before)
    window.run("with in_viewport(): bpy.ops.ed.undo()")
    assert np.argwhere((shown(window) != before).any(axis=2)).tolist() == []

    window.run("with in_viewport(): bpy.ops.screen.region_quadview()")
    quarters = is_ink_or_paper(np.array(window.screenshot().convert("RGB")))
    assert quarters.mean() > 0.4
    window.run("with in_viewport(): bpy.ops.screen.region_quadview()")

    window.run("with in_viewport(): bpy.ops.wm.window_new()")
    window.run("""
        [area] = bpy.context.window_manager.windows[1].screen.areas
        area.spaces.active.shading.rushing_place_live = True
    """)
    window.until(lambda: window.ask("len(previews()._by_region)") == 2)
    window.run("""
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[1]):
            bpy.ops.wm.window_close()
    """)

    window.run("bpy.ops.preferences.addon_disable(module=EXTENSION)")
    window.until(lambda: not is_ink_or_paper(shown(window)).any())
    window.run("bpy.ops.preferences.addon_enable(module=EXTENSION); viewport().tag_redraw()")
    assert is_ink_or_paper(shown(window)).all()
    assert "failed" not in window.log()


def test_zone_view_shows_the_looks_own_zones_with_their_shares(window):
    colours = window.ask("list(module('ui.live.zones').ZONE_COLOURS.values())")
    window.run("""
        scene().eevee.taa_samples = 1
        bpy.data.objects.remove(bpy.data.objects["Cube"])
        module("scene.look").view_transform_node(scene()).view_settings.view_transform = "Standard"
        with in_viewport(): ops.toggle_zone_view()
    """)
    # The factory world is shown as a tone of 0.25.
    for zone, setting in (
        (1, "levels.white=1"),
        (2, "dither.mid_start=0.2"),
        (4, "levels.white=0.3"),
    ):
        window.run(f"set_values({setting!r})")
        window.until(lambda: comes_to_rest(window))
        assert shown(window)[50, 300] == pytest.approx(np.array(colours[zone]) * 255, abs=2)
        shares = window.ask("[each.shares for each in previews()._by_region.values()]")
        assert shares == [np.eye(5)[zone].tolist()]
    window.run("with in_viewport(): ops.toggle_zone_view()")
    assert window.ask("space().shading.type") == "SOLID"
    assert is_ink_or_paper(shown(window)).all()


def test_an_anchor_brings_its_layer_and_undo_or_the_menu_takes_it_away(window):
    layers = "len(scene().view_layers)"
    window.run("""
        bpy.ops.ed.undo_push()
        effect = module("scene.compositing.stack").effect_nodes(scene())[1]
        effect.inputs["Anchor"].default_value = "Surface"
        bpy.ops.ed.undo_push()
    """)
    assert window.ask(layers) == 2
    window.until(lambda: comes_to_rest(window))
    window.run("with in_viewport(): bpy.ops.ed.undo()")
    assert window.ask(layers) == 1

    window.run("set_values('dither.anchor=surface')")
    window.run("window().view_layer = scene().view_layers[1]")
    window.run("""
        effect = module("scene.compositing.stack").effect_nodes(scene())[1]
        effect.inputs["Anchor"].default_value = "Screen"
    """)
    window.until(lambda: window.ask(layers) == 1)


def test_escape_cancels_a_playblast_and_a_second_one_finishes(window, tmp_path):
    start = "with in_viewport(): ops.playblast('INVOKE_DEFAULT')"
    running = "len(window().modal_operators)"
    window.run(f"""
        scene().render.filepath, scene().render.resolution_percentage = {f"{tmp_path}/"!r}, 10
        scene().frame_end, scene().frame_current = 100_000, 7
    """)
    window.run(start)
    window.until(lambda: list(tmp_path.glob("*/*.png")))
    window.press("ESC")
    assert (window.ask(running), window.ask("scene().frame_current")) == (0, 7)
    assert list(tmp_path.iterdir()) == []

    window.run(f"scene().frame_end = 3\n{start}")
    window.until(lambda: not window.ask(running))
    assert [path.name for path in tmp_path.iterdir()] == ["playblast-001.mp4"]


def test_a_shader_that_fails_turns_the_preview_off_and_is_reported_once(window):
    window.run("""
        module("backends.glsl.program").BLUR = "not a shader"
        ops.add_effect(effect="hatching")
    """)
    window.run("viewport().tag_redraw()")
    assert not window.ask("space().shading.rushing_place_live")
    assert not is_ink_or_paper(shown(window)).any()
    assert window.log().count("Live Preview failed") == 1
