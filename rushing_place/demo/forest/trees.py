"""Trees whose leaves come with the paint, in front of a dark wood that stays as it is."""

import bpy
from bpy.types import Collection, Object, Scene

from ...blender.inputs import field_named, write_inputs
from ...scene.canvas.paintable import make_paintable
from ...scene.people.keying import key_input
from ...scene.people.shapes import Shapes, steps
from ...scene.trees.groves import scatter_trees
from ...scene.trees.planting import add_tree, tree_modifier
from ...scene.trees.species import load_species
from .glade import height
from .paints import flat

SUN = (0.5, -0.66, 0.56)
TREES = [  # species, x, y, scale
    ("blossom", 3, 3.4, 0.9),
    ("oak", -6.6, 6.5, 1.15),
    ("birch", 7.6, 4, 0.95),
]
# Their own light has no noise, and one mesh is quicker to load than many cards.
_PAINTED = {"own_light": 1, "direction": SUN, "merge_cards": True, "sway": 0.3, "speed": 0.45}
_FRESH = {"leaf_light": "#f6f486", "leaf": "#bcd444", "leaf_shade": "#4f9058"}
_BARK = {"bark_light": "#7d7480", "bark": "#403844", "bark_shade": "#211d2c", "scars": 0}


def add_trees(scene: Scene, collection: Collection, canvas: Object, budding: int) -> None:
    for seed, (species, x, y, scale) in enumerate(TREES, 1):
        tree = add_tree(collection, load_species(species), (x, y, height(x, y)))
        tree.scale, modifier = [scale] * 3, tree_modifier(tree)
        dabs, size = (getattr(*field_named(modifier, name)) for name in ("dabs", "dab_size"))
        # Fewer and larger dabs, since a ray passes through each one that is hidden.
        bolder = {"dabs": round(dabs * 0.2), "dab_size": size * 1.6}
        colours = _FRESH if species == "birch" else _BARK
        write_inputs(modifier, _PAINTED | bolder | colours | {"seed": seed, "density": 12})
        leaves = getattr(*field_named(modifier, "leaf_paint"))
        make_paintable(scene, canvas, [tree], "REVEAL", only=leaves)
        # Until paint can reach the leaves, they only cost time.
        key_input(modifier, "leaves", {budding - 1: False, budding: True})


def add_far_wood(collection: Collection) -> None:
    shapes = Shapes()
    rows = [[(x, y, height(x, y) - 1) for x in steps(-26, 26, 12)] for y in (17, 22, 27)]
    shapes.loft(flat("Far Bank", "#000000"), rows, solid=False)
    bank = shapes.to_object("Far Bank", collection)
    bank.hide_render = True
    pine = add_tree(collection, load_species("pine"))
    pine.scale = [0.68] * 3
    needles = {"leaf_light": "#7396a0", "leaf": "#476a7c", "leaf_shade": "#35496a"}
    sparse = {"dabs": 2, "dab_size": 1.4, "count": 40, "density": 0, "accents": 0, "sway": 0.1}
    write_inputs(tree_modifier(pine), _PAINTED | _BARK | needles | sparse)
    wood = scatter_trees(collection, bank, [pine], count=48, variants=2)
    write_inputs(wood.modifiers[0], {"seed": 1})  # It puts a pine behind the white figure's head.
    wood.name, wood.visible_shadow = "Far Wood", False
    bpy.data.objects.remove(pine)
