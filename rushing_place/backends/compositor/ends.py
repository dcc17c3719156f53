"""The groups at a look's two ends, between scene light and displayed colour."""

from typing import Any

from ...effects.colour import linear_light
from ...pixel import Rgba, Scalar, clamp, exp2, rgba
from .groups import Groups, add_socket, new_group


def exposure_group(groups: Groups) -> Any:
    sheet = new_group("RP Exposure", "exposure", "Expose the render for the look's view transform")
    add_socket(sheet, "image", 4)
    stops = add_socket(sheet, "exposure", 1)
    stops.min_value, stops.max_value = -10, 10
    stops.description = "Brighten or darken the picture, in stops, before the look. Ink stays exact"
    given = sheet.add("NodeGroupInput").outputs
    # The first input sets the size, so the look works on the frame whatever size the picture is.
    frame = sheet.add("CompositorNodeImageCoordinates").outputs["Normalized"]
    fitted = sheet.add("ShaderNodeMix", {0: 1, 6: frame, 7: given["Image"]}, data_type="RGBA")
    alpha = sheet.add("CompositorNodeSeparateColor", {0: given["Image"]})
    whole = sheet.add(
        "CompositorNodeSetAlpha",
        {"Image": fitted.outputs[2], "Alpha": alpha.outputs[3], "Type": "Replace Alpha"},
    )
    straight = sheet.add("CompositorNodePremulKey", {0: whole.outputs[0], "Type": "To Straight"})

    image = Rgba.input("image", varies=True)
    exposed = rgba(image.rgb * exp2(Scalar.input("exposure", varies=False)), image.alpha)
    wires = {"image": straight.outputs[0], "exposure": given["Exposure"]}
    groups.write(sheet, {"image": exposed.node}, wires.__getitem__, {})
    return sheet.tree


def finish_group(groups: Groups) -> Any:
    sheet = new_group("RP Finish", "finish", "Turn the look into light that Standard shows exactly")
    add_socket(sheet, "image", 4)
    given = sheet.add("NodeGroupInput").outputs
    image = Rgba.input("image", varies=True)
    light = rgba(linear_light(clamp(image.rgb)) * image.alpha, image.alpha)
    groups.write(sheet, {"image": light.node}, lambda _: given["Image"], {})
    return sheet.tree
