"""Finding what an appended water has dragged in with it."""

from collections import defaultdict
from collections.abc import Collection

import bpy
from bpy.types import ID

from .water_shore import is_automatic


def brought_by_shores(chosen: Collection[ID], arrived: Collection[ID]) -> list[ID]:
    """What came only because a water listed it as shore, in the file that the water came from."""
    shores = [
        each for each in arrived if isinstance(each, bpy.types.Collection) and is_automatic(each)
    ]
    if not shores:
        return []
    uses = defaultdict(set)
    for block, users in bpy.data.user_map(subset=list(arrived)).items():
        for user in users:
            uses[user].add(block)

    def reached(starts: Collection[ID], but: Collection[ID]) -> set[ID]:
        queue, found = list(starts), {*starts, *but}
        for block in queue:
            queue += uses[block] - found
            found |= uses[block]
        return set(queue)

    return list(reached(shores, ()) - reached(chosen, shores))
