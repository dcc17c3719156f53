"""Telling which joint of someone else's skeleton is which.

Only the head, hands and feet are known by name. The rest follow from how joints are connected,
since a name such as "LeftShoulder" or "LeftLeg" means different things in different skeletons.
"""

import re
from collections.abc import Sequence

from ...errors import UserError
from .skeleton import SIDES

_ENDS = {"head": {"head"}, "hand": {"hand", "wrist"}, "foot": {"foot", "ankle"}}
_SIDE_WORDS = {"L": {"l", "left", "lft"}, "R": {"r", "right", "rt"}}
_NOT_A_JOINT = {"twist", "roll", "ik", "pole", "target", "dummy"}
_LIMBS = {"hand": ("forearm", "upper_arm"), "foot": ("shin", "thigh")}


def find_joints(names: Sequence[str], parents: Sequence[int | None]) -> dict[str, int]:
    """The joint for each of the mannequin's bones that has one. Parents come before children."""
    words = [_words(name) for name in names]

    def above(joint: int) -> list[int]:
        """Its ancestors, nearest first."""
        found = []
        while (parent := parents[joint]) is not None:
            found.append(joint := parent)
        return [each for each in found if not words[each] & _NOT_A_JOINT]

    def named(part: str, side: str = "") -> int:
        for joint, own in enumerate(words):
            is_on_side = not side or own & _SIDE_WORDS[side]
            is_named = own & _ENDS[part] and is_on_side and not own & _NOT_A_JOINT
            if is_named and len(above(joint)) >= (3 if side else 1):
                return joint
        wanted = {"L": "left ", "R": "right ", "": ""}[side] + part
        raise UserError(f"The skeleton is not a person's: no joint is named as a {wanted}.")

    def fork(first: int, second: int) -> int:
        if shared := [joint for joint in above(first) if joint in above(second)]:
            return shared[0]
        raise UserError("The skeleton is not a person's: its limbs are not joined to one trunk.")

    found = {"head": named("head")}
    for side in SIDES:
        for end, limb in _LIMBS.items():
            joint = found[f"{end}.{side}"] = named(end, side)
            found |= {f"{part}.{side}": at for part, at in zip(limb, above(joint), strict=False)}
        toes = [at for at, parent in enumerate(parents) if parent == found[f"foot.{side}"]]
        found |= {f"toe.{side}": at for at in toes if words[at] & {"toe", "toes", "ball"}}
    found["hips"] = fork(found["thigh.L"], found["thigh.R"])
    found["chest"] = fork(found["upper_arm.L"], found["upper_arm.R"])
    back = [at for at in above(found["chest"]) if at not in (found["hips"], *above(found["hips"]))]
    found["spine"] = back[len(back) // 2] if back else found["chest"]
    found["neck"] = above(found["head"])[0]
    for side in SIDES:
        found[f"shoulder.{side}"] = above(found[f"upper_arm.{side}"])[0]
    return found


def _words(name: str) -> set[str]:
    """Such as {"left", "hand"}, from "mixamorig:LeftHand" or "LEFTHAND"."""
    spaced = re.sub("(?i)(left|right)", r" \1 ", name.rpartition(":")[2])
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", spaced)}
