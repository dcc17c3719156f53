from math import pi, radians, tau

from nodebpy import geometry as g
from nodebpy.builder import GeometrySocket, ObjectSocket, VectorSocket

from ..group import GeometryTree, Modifier
from .fields import captured, limited, random_vector

MOST_TREES = 100_000
_MOST_TRIES = 2_000_000


class Grove(Modifier):
    """Scatters the objects of a collection over a ground mesh, each turned and sized by chance."""

    def _build_group(self, tree: GeometryTree) -> None:
        add = tree.inputs
        add.geometry("Geometry")
        ground = add.object("Ground", description="The mesh that the trees stand on")
        trees = add.collection("Trees", description="The variants to choose from")
        count = add.integer("Count", 30, "Trees, if there is room for them", min_value=0)
        spacing = add.float(
            "Spacing", 3, "The least distance between trunks", min_value=0, subtype="DISTANCE"
        )
        variety = add.float(
            "Variety", 0.3, "How much sizes differ", min_value=0, max_value=0.9, subtype="FACTOR"
        )
        slope = add.float(
            "Steepest",
            radians(50),
            "No tree stands on a steeper slope",
            min_value=0,
            max_value=pi,
            subtype="ANGLE",
        )
        seed = add.integer("Seed", 0, "Another number gives another layout", min_value=0)

        land = g.RealizeInstances(g.ObjectInfo(ground, transform_space="RELATIVE").o.geometry)
        least, key = slope.cos() - 1e-4, g.ID().o.id
        count = limited(count, MOST_TREES, f"A grove stops at {MOST_TREES:,} trees")
        # On the ground's own faces, a render's finer Subdivision would give another layout.
        with g.Frame("Find more places than are needed, on a lid over the ground"):
            lid, down = _lid(ground)
            is_level = abs(g.Normal().o.true_normal.z) >= least
            level = g.AttributeStatistic.face.float(land, is_level, g.FaceArea()).o.sum
            area = g.AttributeStatistic.face.float(lid, attribute=g.FaceArea()).o.sum
            # In powers of two, so that a small change in the ground's area changes nothing.
            tries = (count * 4 + 30) * 2 ** (area / level * 1.5).max(1).log(2).ceil()
            places = g.DistributePointsOnFaces(
                lid,
                distance_min=spacing,
                density_max=tries.min(_MOST_TRIES) / area,
                seed=seed,
                distribute_method="POISSON",
            ).o.points
        with g.Frame("Drop them"):
            hit = g.Raycast.float(land, ray_direction=down, ray_length=down.length()).o
            places, where, is_fit = captured(
                places, where=hit.hit_position, fit=hit.is_hit & (abs(hit.hit_normal.z) >= least)
            )
            places = g.SetPosition(g.DeleteGeometry.point(places, ~is_fit), position=where)
        with g.Frame("Keep that many, by chance"):
            places = g.SortElements(places, sort_weight=random_vector(seed, 1, key).x)
            places = g.DeleteGeometry.point(places, g.Index().o.index >= count)
            found = g.DomainSize(places, component="POINTCLOUD").o.point_count
            crowded = g.Warning.info(found < count, "There is room for fewer trees than Count")
            # Blender shows a warning only if its output is used.
            places = crowded.o.show.switch.geometry(places, places)
        with g.Frame("Plant"):
            luck = random_vector(seed, 2, key, low=-1)
            variants = g.CollectionInfo(trees, separate_children=True).o.instances
            variants = g.SetInstanceTransform(
                variants, transform=g.CombineTransform(scale=g.InstanceScale())
            )
            grove = g.InstanceOnPoints(
                places,
                instance=variants,
                pick_instance=True,
                instance_index=g.RandomValue.integer(0, 1 << 20, key, seed).o.value,
                rotation=g.CombineXYZ(luck.z * 0.06, 0, luck.x * tau),
                scale=luck.y * variety + 1,
            )
        grove >> tree.outputs.geometry("Grove")


def _lid(ground: ObjectSocket) -> tuple[GeometrySocket, VectorSocket]:
    """The side of the ground's own box that shows most from above, and the way through it."""
    box = g.BoundingBox(g.RealizeInstances(g.ObjectInfo(ground).o.geometry)).o
    size = box.max - box.min
    size += size.length() * 1e-4
    cube = g.TransformGeometry(g.Cube(size), translation=(box.min + box.max) * 0.5)
    matrix = g.ObjectInfo(ground, transform_space="RELATIVE").o.transform
    cube = g.TransformGeometry(cube, mode="Matrix", transform=matrix)
    middle = g.AttributeStatistic.point.vector(cube, attribute=g.Position()).o.mean
    inwards = middle - g.Position().o.position
    # The index settles a tie, as on a ground that is tilted by 45 degrees.
    rise = inwards.normalize().z * g.FaceArea() * (g.Index().o.index * 1e-3 + 1)
    top = g.AttributeStatistic.face.float(cube, attribute=rise).o.min
    lid = g.SeparateGeometry.face(cube, rise <= top).o.selection
    return lid, g.AttributeStatistic.face.vector(lid, attribute=inwards).o.mean * 2
