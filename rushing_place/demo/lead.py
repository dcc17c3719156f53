"""The film's lead: a white mannequin in a tie and a watch, the same in every shot."""

from bpy.types import Collection, Material, Object

from ..scene.people.mannequin import add_mannequin, wear


def add_lead(
    collection: Collection,
    *,
    briefcase: bool = True,
    white: Material | None = None,
    ink: Material | None = None,
) -> Object:
    """Returns the armature. Without materials it is in the wardrobe's own, with a red tie."""
    lead = add_mannequin(collection, "Lead", shell=white)
    wear(lead, "tie", ink)
    wear(lead, "watch", ink)
    wear(lead, "watch_dial", white)
    if briefcase:
        wear(lead, "briefcase", white)
    return lead
