"""Every panel and menu, drawn in full with every feature, and undo after each addition."""

from pathlib import Path

import pytest

WINDOW = {"size": (640, 480)}
MATERIALS = ("toon", "cel", "paint")


@pytest.fixture(scope="module", autouse=True)
def everything_open(window):
    window.run(f"""
        sys.path.append({str(Path(__file__).parent)!r})
        import every_feature

        every_feature.open_everything(module("ui").PANELS)
        scene().render.engine, scene().frame_end = "CYCLES", 2
        viewport().spaces.active.overlay.show_overlays = False
        # Software graphics are slow, so the viewport looks away.
        viewport().spaces.active.shading.type = "WIREFRAME"
        viewport().spaces.active.region_3d.view_location = (1e5, 0, 0)

        def call_operator(name, **options):
            with bpy.context.temp_override(window=window(), area=viewport()):
                for each in scene().objects:
                    each.select_set(each.name == "Cube")
                window().view_layer.objects.active = scene().objects["Cube"]
                bpy.ops.ed.undo_push()
                getattr(bpy.ops.rushing_place, name)("EXEC_DEFAULT", True, **options)

        def contents():
            kinds = bpy.data.objects, bpy.data.node_groups, bpy.data.worlds, bpy.data.materials
            return [sorted(each.name for each in kind if each.users) for kind in kinds]

        def step(name):
            with bpy.context.temp_override(window=window(), area=viewport()):
                getattr(bpy.ops.ed, name)()
            window().view_layer.update()
            return contents()
    """)
    window.ask("open_tab('RP Scene')")


def test_whatever_is_added_is_drawn_with_tooltips_and_survives_undo_and_redo(window):
    operators = window.ask("[each.bl_idname.partition('.')[2] for each in module('ui').OPERATORS]")
    needs_another = {"add_effect", "add_moment"}
    window.run("before = contents()")
    for name in sorted({name for name in operators if name.startswith("add_")} - needs_another):
        # Drawing, which follows each `run`, is most of the cost. The next turn undoes this one.
        window.run(f"""
            if contents() != before:
                assert step("undo") == before
            call_operator({name!r})
            after = contents()
            assert step("undo") == before != after == step("redo"), {name!r}
        """)

    window.run("call_operator('scatter_trees', count=1, variants=1)")
    for preset in MATERIALS:
        window.run(f"call_operator('assign_material', preset={preset!r})")
    window.run("""
        call_operator("apply_look")
        for effect in sorted(module("effects").all_effects().keys() - {"levels"}):
            call_operator("add_effect", effect=effect)
        dither = scene().compositing_node_group.nodes["Dither"].node_tree
        dither["rp_version"] = "older"
        scene().view_settings.exposure = 1
        call_operator("check_shot")
    """)
    window.ask("open_tab('Rushing Place')")

    assert "Traceback" not in window.log(), window.log()
    assert window.ask("sorted(every_feature.without_tooltip)") == []
    panels = window.ask("sorted(each.bl_idname for each in module('ui').PANELS)")
    assert window.ask("sorted(every_feature.drawn)") == panels


def test_every_menu_opens_and_has_a_tooltip(window):
    menus = window.ask("[name for name in dir(bpy.types) if name.startswith('RUSHING_PLACE_MT_')]")
    assert "RUSHING_PLACE_MT_add" in menus
    window.ask("move(150, 250)")
    for name in menus:
        assert window.ask(f"bpy.types.{name}.__doc__")
        window.run(f"""
            with bpy.context.temp_override(window=window(), area=viewport()):
                bpy.ops.wm.call_menu(name={name!r})
        """)
        window.press("ESC")
    assert "Traceback" not in window.log(), window.log()
