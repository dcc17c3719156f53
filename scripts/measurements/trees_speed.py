"""Time the update of a tree with 50,000 and 500,000 cards, against a bare scatter of as many.

python3 scripts/start.py measurements/trees_speed
"""

import time

import bpy
from bpy.types import Object

from rushing_place.blender.inputs import write_inputs
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species
from scripts.testbed.found import found

ROUNDS = 9


def card_count(obj: Object) -> int:
    geometry = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
    return len(geometry.instances_pointcloud().points)


def oak(cards: int) -> Object:
    """A fifth of its cards are bark strokes."""
    tree = add_tree(bpy.context.scene.collection, load_species("oak"))
    write_inputs(found(modifier_of(tree)), {"density": 1000, "dabs": 0})
    density = 1000 * cards / 5 / card_count(tree)
    write_inputs(found(modifier_of(tree)), {"density": 0, "dabs": 1})
    dabs = round(cards * 4 / 5 / card_count(tree))
    write_inputs(found(modifier_of(tree)), {"density": density, "dabs": dabs})
    return tree


def bare_scatter(cards: int) -> Object:
    """Blender's Distribute Points on Faces and Instance on Points, and nothing else."""
    group = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    group.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    builder = TreeBuilder(group)
    square = builder.add("GeometryNodeMeshGrid").outputs[0]
    points = builder.add(
        "GeometryNodeDistributePointsOnFaces", {0: square, "Density": cards}
    ).outputs
    wires = {0: points[0], "Instance": square, "Rotation": points["Rotation"]}
    builder.add(
        "NodeGroupOutput", {0: builder.add("GeometryNodeInstanceOnPoints", wires).outputs[0]}
    )
    obj = bpy.data.objects.new("Scatter", bpy.data.meshes.new("Scatter"))
    obj.modifiers.new("Scatter", "NODES").node_group = group
    bpy.context.scene.collection.objects.link(obj)
    return obj


def update_time(obj: Object) -> tuple[float, float]:
    """Milliseconds on the clock and of CPU, after an edit to the object's data."""
    obj.data.update_tag()
    clock, cpu = time.perf_counter(), time.process_time()
    bpy.context.view_layer.update()
    return (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000


def main() -> None:
    print("| Cards | Update | CPU | Against a bare scatter |\n|---|---|---|---|")
    costs = []
    for cards in (50_000, 500_000):
        tree, peer = oak(cards), bare_scatter(cards)
        bpy.context.view_layer.update()
        rounds = [(*update_time(tree), update_time(peer)[1]) for _ in range(ROUNDS)]
        clock, cpu, bare = map(min, zip(*rounds, strict=True))
        print(f"| {card_count(tree):,} | {clock:.0f} ms | {cpu:.0f} ms | {cpu / bare:.1f} |")
        costs.append(cpu)
    print(f"Ten times the cards cost {costs[1] / costs[0]:.1f} times the CPU.")


if __name__ == "__main__":
    main()
