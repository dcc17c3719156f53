"""A viewport that is split while it shows a preview, which only a real window can do."""

WINDOW = {"size": (640, 480)}


def test_each_half_gets_the_earlier_shading_back(window):
    window.run("""
        def in_area(area):
            return bpy.context.temp_override(window=window(), area=area)

        def halves():
            return [area for area in window().screen.areas if area.type == "VIEW_3D"]

        with in_area(viewport()):
            bpy.ops.screen.screen_full_area()
    """)
    window.run("""
        scene().eevee.taa_samples = 1
        viewport().spaces.active.shading.type = "WIREFRAME"
        bpy.ops.rushing_place.apply_look(preset="two-tone")
        # In one turn, so that software graphics never have to draw the preview.
        with in_area(viewport()):
            bpy.ops.rushing_place.toggle_preview()
            bpy.ops.screen.area_split(direction="HORIZONTAL")
        types = []
        for area in halves():
            with in_area(area):
                bpy.ops.rushing_place.toggle_preview()
            types.append([each.spaces.active.shading.type for each in halves()])
    """)
    assert window.ask("types") == [["WIREFRAME", "MATERIAL"], ["WIREFRAME", "WIREFRAME"]]
