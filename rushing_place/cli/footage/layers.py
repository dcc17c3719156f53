"""Finding the picture and its passes among the channels of a file with many layers."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ...errors import UserError, unknown
from ...scene.compositing.exr_layout import DISPLAYED, KNOWN_LAYERS

if TYPE_CHECKING:
    from OpenImageIO import ImageSpec

# In order of preference. The layer with no name is the file's plain R, G and B.
PICTURE_LAYERS = (DISPLAYED, "", "Composite.Combined", "Combined", "Image", "RGBA", "Beauty", "RGB")


class Channel(NamedTuple):
    part: int
    place: int
    name: str  # in full, such as ViewLayer.Normal.X

    @property
    def layer(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def letter(self) -> str:
        last = self.name.rpartition(".")[2].upper()
        return last[0] if last in {"RED", "GREEN", "BLUE", "ALPHA"} else last


def parse_layer_names(texts: Iterable[str]) -> dict[str, str]:
    """The user's names, from texts such as "depth=zdepth"."""
    chosen = {}
    for text in texts:
        name, _, layer = map(str.strip, text.partition("="))
        if not layer:
            raise UserError(f"Write --pass as PASS=LAYER, such as depth=zdepth, not {text!r}.")
        if name not in ("image", *KNOWN_LAYERS):
            raise unknown("pass", name, ["image", *KNOWN_LAYERS])
        chosen[name] = layer
    return chosen


def list_channels(headers: list["ImageSpec"]) -> list[Channel]:
    channels = []
    for part, header in enumerate(headers):
        part_name = header.get_string_attribute("name") if len(headers) > 1 else ""
        for place, name in enumerate(header.channelnames):
            # Some programs name the part, and leave its channels as R, G and B.
            full = f"{part_name}.{name}" if part_name and "." not in name else name
            channels.append(Channel(part, place, full))
    return channels


def find_picture(channels: list[Channel], chosen: Mapping[str, str]) -> list[Channel]:
    """Grey or red, green and blue, then alpha if there is any."""
    if "image" in chosen:
        layers = [_chosen(channels, chosen["image"])]
    else:
        layers = [_layer(channels, name) for name in PICTURE_LAYERS]
        if len({channel.layer for channel in channels}) == 1:
            layers.append(channels)
    for layer in layers:
        colour = _lettered(layer, "RGB")
        if not colour and not _lettered(layer, ["RY"]):
            colour = _lettered(layer, "Y") or (layer if len(layer) == 1 == len(channels) else [])
        if "image" in chosen and len(layer) in (1, 3, 4) and not colour:
            return layer
        if colour:
            return colour + _lettered(layer, "A") if colour != layer else colour
    raise ValueError(f"it has no RGB picture that --pass image= names. It has {_names(channels)}")


def find_pass(
    channels: list[Channel], name: str, picture: list[Channel], chosen: Mapping[str, str]
) -> list[Channel]:
    """Its channels in order, or none."""
    count = len(KNOWN_LAYERS[name].letters)
    if name in chosen:
        layer = _chosen(channels, chosen[name])
        if len(layer) < count:
            raise ValueError(f"{name} needs {count} channels, and {chosen[name]} has {len(layer)}")
        if "," in chosen[name]:
            return layer[:count]
    else:
        # Of several view layers, the picture's own comes first.
        view_layer = picture[0].layer.rpartition(".")[0]
        known = KNOWN_LAYERS[name].exr
        layers = [_layer(channels, f"{view_layer}.{each}") for each in known]
        layers += [_layer(channels, each) or _named(channels, each) for each in known]
        layer = next((each for each in layers if len(each) >= count), [])
    letters = KNOWN_LAYERS[name].letters
    return _lettered(layer, letters) or _lettered(layer, "RGB"[:count]) or layer[:count]


def _chosen(channels: list[Channel], text: str) -> list[Channel]:
    """A layer, or channels with commas between them."""
    found = []
    for name in map(str.strip, text.split(",")):
        if not (matching := _layer(channels, name) or _named(channels, name)):
            raise ValueError(f"it has no layer or channel {name!r}. It has {_names(channels)}")
        found += matching
    return found


def _layer(channels: list[Channel], name: str) -> list[Channel]:
    first = next((each.layer for each in channels if _ends_with(each.layer, name)), None)
    return [each for each in channels if each.layer == first]


def _named(channels: list[Channel], name: str) -> list[Channel]:
    # A lone Z is depth, and Normal.Z is not.
    return [each for each in channels if each.name.casefold() == name.casefold()][:1]


def _ends_with(full: str, name: str) -> bool:
    return f".{full}".casefold().endswith(f".{name}".casefold())


def _lettered(layer: list[Channel], letters: Iterable[str]) -> list[Channel]:
    found = {channel.letter: channel for channel in reversed(layer)}
    return [found[each] for each in letters] if set(letters) <= set(found) else []


def _names(channels: list[Channel]) -> str:
    return ", ".join(dict.fromkeys(channel.layer or channel.name for channel in channels))
