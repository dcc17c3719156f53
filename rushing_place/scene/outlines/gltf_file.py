"""Checking and correcting a glTF file that Blender's exporter has written."""

import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

FIRST_COLOUR = "_RP_FIRST_COLOUR"
"""The exporter keeps `COLOR_0` for the material's vertex colours, or fills it with white. So what
belongs there is exported as this custom attribute, and renamed in the file."""

_GLB_HEADER = "<4sIII4s"  # the file's mark, version and length, then the JSON's length and mark
_CHUNK_HEADER = 8  # bytes
_IMAGE_ENDS = {"image/png": b"IEND", "image/jpeg": b"\xff\xd9"}


def check_images(path: Path) -> None:
    """Blender encodes textures through a temporary file, and ignores running out of room there."""
    document, chunk = _read(path)
    for image in document.get("images", ()):
        if "uri" in image:
            content = (path.parent / unquote(image["uri"])).read_bytes()
        else:
            view = document["bufferViews"][image["bufferView"]]
            start = _CHUNK_HEADER + view.get("byteOffset", 0)
            content = chunk[start : start + view["byteLength"]]
        if _IMAGE_ENDS.get(image.get("mimeType"), b"") not in content:
            raise OSError(f"the texture {image.get('name')!r} is cut short. Is a disk full?")


def put_colour_first(path: Path) -> None:
    document, chunk = _read(path)
    for mesh in document.get("meshes", ()):
        for primitive in mesh["primitives"]:
            _reorder(primitive["attributes"])
    text = json.dumps(document, separators=(",", ":")).encode()
    if path.suffix == ".glb":
        text += b" " * (-len(text) % 4)
        whole = struct.calcsize(_GLB_HEADER) + len(text) + len(chunk)
        text = struct.pack(_GLB_HEADER, b"glTF", 2, whole, len(text), b"JSON") + text
    path.write_bytes(text + chunk)


def _read(path: Path) -> tuple[dict[str, Any], bytes]:
    """The JSON, and the binary chunk that follows it in a .glb."""
    content = path.read_bytes()
    if path.suffix != ".glb":
        return json.loads(content), b""
    start = struct.calcsize(_GLB_HEADER)
    end = start + struct.unpack_from(_GLB_HEADER, content)[3]
    return json.loads(content[start:end]), content[end:]


def _reorder(attributes: dict[str, int]) -> None:
    if FIRST_COLOUR in attributes:
        count = sum(name.startswith("COLOR_") for name in attributes)
        names = [FIRST_COLOUR, *(f"COLOR_{index}" for index in range(count))]
        accessors = [attributes.pop(name) for name in names]
        attributes.update({f"COLOR_{index}": each for index, each in enumerate(accessors)})
