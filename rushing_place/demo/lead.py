"""The film's lead: a white mannequin in a tie and a watch, the same in every shot."""

from bpy.types import Collection, Material, Object
from mathutils import Matrix, Vector

from ..scene.people.mannequin import add_mannequin, attach, wear
from ..scene.people.materials import plain_material
from ..scene.people.pose import Pose
from ..scene.people.shapes import Shapes
from ..scene.people.skeleton import BONES

TIE_RED = "#d8281e"


def add_lead(
    collection: Collection,
    *,
    briefcase: bool = True,
    white: Material | None = None,
    ink: Material | None = None,
    tie: Material | None = None,
) -> Object:
    """Returns the armature. Without materials it is in the wardrobe's own, with a red tie."""
    lead = add_mannequin(collection, "Lead", shell=white)
    wear(lead, "tie", tie or ink)
    wear(lead, "watch", ink)
    _add_dial(lead, white or plain_material("Paper"), ink or plain_material("Clothes"))
    if briefcase:
        wear(lead, "briefcase", white)
    return lead


def reading_watch(pose: Pose, amount: float = 1, distance: float = 0.34) -> Pose:
    """As `check_watch`, with the wrist rolled forwards so that the camera sees the dial too."""
    place = pose.joint("neck") + Vector((0.1, -distance, -0.17))
    raised = pose.reaching("R", place, thumb=(0, 0.6, 0.8), elbow=(-1, -0.3, -0.4))
    return pose.blend(raised.gripping("R", 0.8).looking_at(raised.joint("hand.R")), amount)


def _add_dial(lead: Object, white: Material, ink: Material) -> None:
    """Larger than the wardrobe's, and with hands, so that it reads from across a platform."""
    shapes = Shapes()
    shapes.rod(ink, (-0.02, 0, 0), (-0.034, 0, 0), 0.036, sides=28)
    shapes.rod(white, (-0.034, 0, 0), (-0.035, 0, 0), 0.028, sides=28)
    for tip in ((0.02, 0.012), (-0.004, 0.017)):
        shapes.rod(ink, (-0.035, 0, 0), (-0.035, *tip), 0.003, sides=4)
    dial = shapes.to_object("Lead Watch Dial", lead.users_collection[0])
    attach(lead, dial, "forearm.R", Matrix.Translation((BONES["forearm.R"].head.x, 0, 0.922)))
