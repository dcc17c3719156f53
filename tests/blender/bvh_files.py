"""BVH files of a known motion, written in the manner of several libraries."""

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from rushing_place.scene.people.pose import turn
from rushing_place.scene.people.skeleton import BODY

PARTS = "hips spine chest neck head shoulder upper_arm forearm hand thigh shin foot toe"
NAMES = {
    "cmu": "Hips Spine Spine1 Neck Head {S}Shoulder {S}Arm {S}ForeArm {S}Hand "
    "{S}UpLeg {S}Leg {S}Foot {S}ToeBase",
    "biovision": "Hips Chest Chest2 Neck Head {S}Collar {S}Shoulder {S}Elbow {S}Wrist "
    "{S}Hip {S}Knee {S}Ankle {S}Toe",
    "poser": "hip abdomen chest neck head {s}Collar {s}Shldr {s}ForeArm {s}Hand "
    "{s}Thigh {s}Shin {s}Foot {s}Toe",
    "unreal": "pelvis spine_01 spine_02 neck_01 head clavicle_{s} upperarm_{s} lowerarm_{s} "
    "hand_{s} thigh_{s} calf_{s} foot_{s} ball_{s}",
}
NAMES["mixamo"] = " ".join(f"mixamorig:{name}" for name in NAMES["cmu"].split())
Y_UP = turn(-90)


def write_bvh(
    path, motion, *, names="cmu", arms=90, legs=0, scale=100, axes=Y_UP, rest_axes=None,
    rate=30, order="ZXY", seconds=1, heap=False, t_pose_first=False,
):  # fmt: skip
    """`motion` gives the pose at a time. The rest pose has its limbs spread by these angles."""
    words = dict(zip(PARTS.split(), NAMES[names].split(), strict=True))
    spread = dict.fromkeys(["upper_arm", "forearm", "hand"], arms)
    spread |= dict.fromkeys(["thigh", "shin", "foot", "toe"], legs)
    rest = {}
    for name, bone in BODY.items():
        sign = -1 if name.endswith("L") else 1
        rest[name] = (rest_axes or axes) @ turn(roll=sign * spread.get(name.partition(".")[0], 0))
        if heap:  # Every bone along X, as some exporters have them.
            rest[name] = (bone.tail - bone.head).rotation_difference(Vector((1, 0, 0)))
    lines, listed = ["HIERARCHY"], []

    def numbers(values):
        return " ".join(f"{value:.6f}" for value in values)

    def declare(name):
        bone, (part, _, side) = BODY[name], name.partition(".")
        title = words[part].format(S="Left" if side == "L" else "Right", s=side.lower())
        offset = (
            rest[bone.parent] @ (bone.head - BODY[bone.parent].head) if bone.parent else Vector()
        )
        channels = [f"{axis}position" for axis in "XYZ" if not bone.parent]
        channels += [f"{axis}rotation" for axis in order]
        lines.extend([f"{'JOINT' if bone.parent else 'ROOT'} {title}", "{"])
        lines.append(f"\tOFFSET {numbers(offset * scale)}")
        lines.append(f"\tCHANNELS {len(channels)} {' '.join(channels)}")
        listed.append(name)
        children = [child for child in BODY if BODY[child].parent == name]
        for child in children:
            declare(child)
        if not children:
            lines.extend(["End Site", "{", "OFFSET 0 0 0", "}"])
        lines.append("}")

    def row(pose):
        values = list(axes @ pose.hips * scale)
        whole = {name: axes @ pose.turns[name] @ rest[name].inverted() for name in BODY}
        for name in listed:
            own = whole.get(BODY[name].parent, Quaternion()).inverted() @ whole[name]
            angles = Matrix(own.to_matrix()).to_euler(order[::-1])
            values += [np.degrees(getattr(angles, axis.lower())) for axis in order]
        return numbers(values)

    declare("hips")
    rows = [row(motion(index / rate)) for index in range(round(seconds * rate) + 1)]
    rows = [numbers([0] * len(rows[0].split()))] * t_pose_first + rows
    lines += ["MOTION", f"Frames: {len(rows)}", f"Frame Time: {1 / rate:.7f}", *rows]
    path.write_text("\r\n".join(lines) + "\r\n")
    return path
