"""A render from the window has its own thread, which upkeep must neither miss nor race."""

import pytest

WINDOW = {"size": (640, 480)}


@pytest.fixture(scope="module", autouse=True)
def tiny_shot(window):
    window.run("""
        import threading

        bpy.context.preferences.view.render_display_type = "NONE"
        scene().render.engine, scene().render.resolution_percentage = "CYCLES", 2
        scene().cycles.samples, scene().cycles.use_denoising = 1, False
        bpy.ops.rushing_place.apply_look(preset="halftone")

        def anchor(shot):
            return module("scene.compositing.stack").effect_nodes(shot)[1].inputs["Anchor"]

        def start_render(**options):
            with bpy.context.temp_override(window=window(), area=viewport()):
                bpy.ops.render.render("INVOKE_DEFAULT", **options)

        seen, go_on = [], threading.Event()

        def pause_render(shot, *_):
            seen.append(len(shot.view_layers))
            go_on.wait(60)

        bpy.app.handlers.render_pre.append(pause_render)
    """)


def finish_render(window):
    window.ask("go_on.set()")
    window.until(lambda: not window.ask("bpy.app.is_job_running('RENDER')"))
    window.ask("(go_on.clear(), seen.clear())")


def test_a_render_waits_for_a_change_that_no_update_has_seen(window):
    window.run("""
        shown, shot = bpy.data.scenes.new("Shown"), scene()
        window().scene = shown
    """)
    window.run("""
        anchor(shot).default_value = "Surface"
        assert len(shot.view_layers) == 1
        start_render(scene=shot.name)
    """)
    assert window.until(lambda: window.ask("seen")) == [2]
    finish_render(window)
    window.run("""
        window().scene = shot
        anchor(shot).default_value = "Screen"
    """)
    window.until(lambda: window.ask("len(shot.view_layers)") == 1)


def test_a_change_during_a_render_is_followed_only_once_that_has_ended(window):
    window.run("start_render()")
    window.until(lambda: window.ask("seen"))
    window.run("""
        anchor(scene()).default_value = "Surface"
        window().view_layer.update()
        bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "during.blend"), copy=True)
    """)
    assert window.ask("len(scene().view_layers)") == 1
    finish_render(window)
    window.until(lambda: window.ask("len(scene().view_layers)") == 2)


@pytest.mark.parametrize("layer", [0, -1])
def test_undo_survives_what_upkeep_made_after_the_last_step(window, layer):
    def step(name):
        window.run(f"""
            with bpy.context.temp_override(window=window(), area=viewport()):
                bpy.ops.ed.{name}()
        """)

    window.run("anchor(scene()).default_value = 'Surface'")
    window.until(lambda: window.ask("len(scene().view_layers)") == 2)
    window.run(f"window().view_layer = scene().view_layers[{layer}]")
    step("undo_push")
    step("undo_push")
    window.run("scene().camera.data.dof.use_dof = True")
    window.until(lambda: window.ask("'.RP Sharp Passes' in bpy.data.scenes"))
    for name in ("undo", "redo"):
        step(name)
    window.run("scene().camera.data.dof.use_dof = False")
    window.until(lambda: window.ask("'.RP Sharp Passes' not in bpy.data.scenes"))
    assert window.ask("scene().view_layers[1].material_override.name") == ".RP Rest Position"
