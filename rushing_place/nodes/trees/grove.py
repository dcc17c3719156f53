from math import pi, radians, tau

from nodebpy import geometry as g

from ..group import GeometryTree, Modifier
from .fields import captured, limited, random_vector
from .lid import lid_over, tiles_over

MOST_TREES = 100_000
_MOST_TRIES = 1_000_000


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
        least_upward, key = slope.cos() - 1e-4, g.ID().o.id
        count = limited(count, MOST_TREES, f"A grove stops at {MOST_TREES:,} trees")
        # On the ground's own faces, a render's finer Subdivision would give another layout.
        with g.Frame("Find more places than are needed, on a lid over the ground"):
            lid = lid_over(ground)
            tiles = tiles_over(lid, land)
            is_level = abs(g.Normal().o.true_normal.z) >= least_upward
            room = g.AttributeStatistic.face.float(land, is_level, g.FaceArea()).o.sum
            tried = g.AttributeStatistic.face.float(tiles, attribute=g.FaceArea()).o.sum
            density = ((count * 4 + 30) / room).min(_MOST_TRIES / tried)
            places = g.DistributePointsOnFaces(
                tiles,
                distance_min=spacing,
                density_max=2 ** (density * 1.1).log(2).ceil(),  # A small edit leaves it as it is.
                seed=seed,
                distribute_method="POISSON",
            ).o.points
        with g.Frame("Drop them"):
            start = g.Position().o.position - lid.down * lid.reach
            hit = g.Raycast.float(
                land, source_position=start, ray_direction=lid.down, ray_length=lid.reach * 2
            ).o
            is_fit = hit.is_hit & (abs(hit.hit_normal.z) >= least_upward)
            places, where, is_fit = captured(places, where=hit.hit_position, fit=is_fit)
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
