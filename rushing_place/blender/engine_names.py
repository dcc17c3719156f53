"""What game engines read from the name of an object in a model file."""

import re

_COPY = r"(?:\.\d+)?$"  # Blender numbers equal names
_UNSEEN = (
    r"^(?:UCX|UBX|USP|UCP|MCDCX)_",  # Unreal
    r"[-_$](?:colonly|convcolonly|occonly|navmesh|noimp)" + _COPY,  # Godot
    r"(?:^|[-_.])(?:collider|collision)(?:_?\d+)?" + _COPY,  # the habit in Unity and elsewhere
)
_LEVEL = r"(.*?)(?:^|[-_. ])LOD_?(\d+)" + _COPY


def is_engine_helper(name: str) -> bool:
    """Whether it is a shape that an engine uses and never draws, such as a collider."""
    return any(re.search(pattern, name, re.IGNORECASE) for pattern in _UNSEEN)


def level_of_detail(name: str) -> tuple[str, int]:
    """What it is a version of, and its level. The finest is 0, as is a name with no level."""
    found = re.match(_LEVEL, name, re.IGNORECASE)
    return (found[1], int(found[2])) if found else (name, 0)
