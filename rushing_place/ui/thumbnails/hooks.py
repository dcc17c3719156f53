"""The Thumbnails panel's settings, which are saved with the scene."""

import math
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import bpy
from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import Context, Scene

from ...blender.names import THUMBNAIL_SETTINGS

_SOURCES = [
    ("SELECTED", "Selected Objects", "An icon for each selected object, with its children"),
    ("COLLECTIONS", "Collections", "Icons for the active collection, or for those inside it"),
    ("FOLDER", "Folder of Models", "An icon for each .blend, glTF, FBX and OBJ file in a folder"),
]
_BACKGROUNDS = [
    ("TRANSPARENT", "Transparent", "Nothing behind the model"),
    ("COLOUR", "Colour", "One flat colour behind the model"),
    ("IMAGE", "Image", "A picture behind the model, such as a slot's frame"),
]
_ENGINES = [
    ("AUTO", "Automatic", "Cycles, unless a model needs EEVEE"),
    ("CYCLES", "Cycles", "The same on every machine"),
    ("EEVEE", "EEVEE", "Draws as a game does"),
]
# Blender does not copy the items' strings, so they must outlive the call that lists them.
_looks: list[tuple[str, str, str, int]] = []


def settings_of(scene: Scene) -> "ThumbnailSettings":
    return getattr(scene, THUMBNAIL_SETTINGS)


def _list_looks(_settings: object, _context: Context | None) -> list[tuple[str, str, str, int]]:
    from ..look.presets import LOOKS

    listed = [
        ("NONE", "No Look", "The models' own colours", 0),
        ("SCENE", "Scene's Look", "The look that this scene has now", 1),
    ]
    for each in LOOKS.presets():
        # The file keeps this number, so it must not depend on which other presets there are.
        number = zlib.crc32(each.path.name.encode()) % 2**23 + 2
        listed.append((each.key, each.name, each.description, number))
    if listed != _looks:
        _looks[:] = listed
    return _looks


def _path(name: str, kind: Literal["DIR_PATH", "FILE_PATH"], tip: str, default: str = "") -> object:
    return StringProperty(
        name=name,
        description=tip,
        subtype=kind,
        default=default,
        options={"PATH_SUPPORTS_BLEND_RELATIVE"},
    )


def _properties() -> dict[str, object]:
    from ...scene.thumbnails.style import DEFAULT_STYLE, SIDES

    def fixed(kind: Callable[..., object], name: str, tip: str, **details: object) -> object:
        return kind(name=name, description=tip, options=set(), **details)

    def side(name: str) -> object:
        limits = {"min": SIDES[0], "max": SIDES[1], "default": DEFAULT_STYLE.width}
        return fixed(IntProperty, name, f"The icons' {name.lower()}, in pixels", **limits)

    def angle(name: str, tip: str, most: float) -> object:
        default, most = math.radians(getattr(DEFAULT_STYLE, name.lower())), math.radians(most)
        details = {"min": -most, "max": most, "default": default, "subtype": "ANGLE", "step": 500}
        return fixed(FloatProperty, name, tip, **details)

    def toggle(name: str, tip: str, default: bool = False) -> object:
        return fixed(BoolProperty, name, tip, default=default)

    colour = {"subtype": "COLOR_GAMMA", "min": 0, "max": 1, "default": (0.16, 0.18, 0.23)}
    margin = {"subtype": "PERCENTAGE", "min": 0, "max": 45, "default": DEFAULT_STYLE.margin}
    samples = {"min": 1, "max": 65_536, "soft_max": 512, "default": DEFAULT_STYLE.samples}
    return {
        "source": fixed(EnumProperty, "Source", "What to make icons of", items=_SOURCES),
        "split": toggle("One for Each Inside", "An icon for each collection directly inside", True),
        "folder": _path("Models", "DIR_PATH", "A folder that holds models, at any depth"),
        "output": _path("Output", "DIR_PATH", "The folder that gets the icons", "//thumbnails/"),
        "width": side("Width"),
        "height": side("Height"),
        "look": fixed(EnumProperty, "Look", "The look of the icons", items=_list_looks),
        "fit": toggle("Fit Tones", "Fit a look in ink to each model's tones", DEFAULT_STYLE.fit),
        "background": fixed(EnumProperty, "Background", "What is behind", items=_BACKGROUNDS),
        "colour": fixed(FloatVectorProperty, "Colour", "The background's colour", **colour),
        "image": _path("Image", "FILE_PATH", "A picture that covers the icon, behind the model"),
        "turn": angle("Turn", "How far around the model the camera is, from its front", 360),
        "tilt": angle("Tilt", "How far above the horizon the camera is", 90),
        "orthographic": toggle("Orthographic", "Draw with no perspective"),
        "margin": fixed(IntProperty, "Margin", "How much is left clear on each side", **margin),
        "engine": fixed(EnumProperty, "Engine", "What renders the icons", items=_ENGINES),
        "samples": fixed(IntProperty, "Samples", "For each pixel. More is smoother", **samples),
        "replace": toggle("Replace Any Picture", "Also overwrite those made or edited elsewhere"),
    }


class ThumbnailSettings(bpy.types.PropertyGroup):
    """Its properties are those of `_properties`."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...  # noqa: ANN401


def register() -> None:
    ThumbnailSettings.__annotations__ = _properties()
    bpy.utils.register_class(ThumbnailSettings)
    setattr(bpy.types.Scene, THUMBNAIL_SETTINGS, PointerProperty(type=ThumbnailSettings))


def unregister() -> None:
    delattr(bpy.types.Scene, THUMBNAIL_SETTINGS)
    bpy.utils.unregister_class(ThumbnailSettings)
    _looks.clear()
