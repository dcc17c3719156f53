"""Work done at a smaller size goes back where it came from, also in a viewport's cropped frame."""

from rushing_place.backends.compositor.placing import before_shrinking
from rushing_place.effects import all_effects
from rushing_place.effects.frame import FRAME_INPUTS
from rushing_place.pixel.graph import Op, in_order


def test_every_picture_that_is_stretched_again_has_an_original():
    graphs = {name: effect.whole_graph().values() for name, effect in all_effects().items()}
    graphs |= {name: [each.graph] for name, each in FRAME_INPUTS.items() if each.graph}
    pending, stretched, unplaced = list(graphs), 0, set()
    for name in pending:
        for node in (graph := in_order(graphs[name])):
            if node.op is Op.CALL and node.detail.name not in graphs:
                graphs[node.detail.name] = node.detail.body.values()
                pending.append(node.detail.name)
            elif node.op is Op.RESIZE and node.args[1].op is Op.INPUT:
                stretched += 1
                unplaced |= set() if before_shrinking(node, graph) else {name}
    assert stretched > 10 and not unplaced
