"""Reading a BVH motion-capture file."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...errors import UserError

MOST_MEGABYTES = 200
_AXES = {"x": 0, "y": 1, "z": 2}


@dataclass
class Joint:
    name: str
    parent: int | None
    offset: NDArray[np.floating]
    channels: list[str] = field(default_factory=list)


@dataclass
class Clip:
    joints: list[Joint]
    motion: NDArray[np.floating]  # a row for each frame, and a column for each channel
    interval: float  # seconds

    def posed(
        self, motion: NDArray[np.floating], *, is_rest: bool = False
    ) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """Each joint's position and rotation matrix in the file's world, for each row."""
        places = np.zeros((len(self.joints), len(motion), 3))
        turns = np.zeros((*places.shape, 3))
        columns = iter(motion.T)
        for index, joint in enumerate(self.joints):
            places[index], turns[index] = joint.offset, np.eye(3)
            for channel, values in zip(joint.channels, columns, strict=False):
                if channel.endswith("rotation"):
                    turns[index] = turns[index] @ _about(_AXES[channel[0]], np.radians(values))
                elif not is_rest:
                    places[index, :, _AXES[channel[0]]] = values
            if joint.parent is not None:
                moved = turns[joint.parent] @ places[index][..., None]
                places[index] = places[joint.parent] + moved[..., 0]
                turns[index] = turns[joint.parent] @ turns[index]
        return places, turns


def read_bvh(path: Path) -> Clip:
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1e6:
            raise UserError(f"{path.name} is larger than {MOST_MEGABYTES} MB.")
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    lines = [line.strip() for line in lines if line.strip()]
    heads = [line[:9].upper() for line in lines]
    if heads[:1] != ["HIERARCHY"] or "MOTION" not in heads:
        raise UserError(f"{path.name} is not a BVH file: it needs a HIERARCHY and a MOTION.")
    split = heads.index("MOTION")
    try:
        joints = _joints(lines[1:split])
        count, interval = (float(line.partition(":")[2]) for line in lines[split + 1 : split + 3])
        rows = lines[split + 3 :]
        motion = np.loadtxt(rows, ndmin=2) if rows else np.empty((0, 0))
    except (ValueError, IndexError) as error:
        raise UserError(f"{path.name} is damaged: {str(error).partition(';')[0]}.") from None
    channels = sum(len(joint.channels) for joint in joints)
    # Some exporters count one frame too many.
    if len(motion) < max(1, count - 1) or motion.shape[1] != channels:
        promise = f"{count:g} frames of {channels} numbers"
        raise UserError(f"{path.name} is cut short or damaged: it should have {promise}.")
    if not (np.isfinite(motion).all() and 0 < interval < np.inf):
        raise UserError(f"{path.name} is damaged: a value or the frame time is not usable.")
    return Clip(joints, motion, interval)


def _joints(lines: list[str]) -> list[Joint]:
    joints: list[Joint] = []
    inside: list[int] = []
    for line in "\n".join(lines).replace("{", "\n").replace("}", "\n}\n").splitlines():
        word, *rest = line.split() or [""]
        match word.upper():
            case "ROOT" | "JOINT" | "END":
                name = "" if word.upper() == "END" else " ".join(rest)
                joints.append(Joint(name, inside[-1] if inside else None, np.zeros(3)))
                inside.append(len(joints) - 1)
            case "OFFSET":
                joints[inside[-1]].offset = np.array(rest, float).reshape(3)
                if not np.isfinite(joints[inside[-1]].offset).all():
                    raise ValueError("an offset is not a number")
            case "CHANNELS":
                channels = joints[inside[-1]].channels = [name.lower() for name in rest[1:]]
                if any(
                    c[0] not in _AXES or c[1:] not in {"position", "rotation"} for c in channels
                ):
                    raise ValueError("a channel is neither a position nor a rotation")
            case "}":
                inside.pop()
    return joints


def _about(axis: int, angles: NDArray[np.floating]) -> NDArray[np.floating]:
    turns = np.tile(np.eye(3), (len(angles), 1, 1))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    turns[:, first, first] = turns[:, second, second] = np.cos(angles)
    turns[:, second, first], turns[:, first, second] = np.sin(angles), -np.sin(angles)
    return turns
