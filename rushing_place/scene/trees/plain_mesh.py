"""A tree as one ordinary mesh, for export."""

import bpy
from bpy.types import Context, Mesh, Object

from ...blender.arrays import read_array
from ...blender.inputs import field_named
from ...blender.names import RP_COLOUR, RP_NORMAL
from ...blender.originals import changed
from ...errors import UserError
from .planting import tree_modifier


def make_plain_mesh(context: Context, tree: Object) -> Object:
    """A mesh of the tree on this frame, with UVs, colours and normals. The tree is kept, hidden."""
    owner, name = field_named(tree_modifier(tree), "merge_cards")
    try:
        with changed(owner, **{name: True}):
            tree.update_tag()
            geometry = tree.evaluated_get(context.evaluated_depsgraph_get()).evaluated_geometry()
            if not geometry.mesh or not geometry.mesh.polygons:
                raise UserError(f"{tree.name} shows nothing to make a mesh of.")
            mesh = geometry.mesh.copy()
    finally:
        tree.update_tag()
    for index, material in enumerate(mesh.materials):
        mesh.materials[index] = material and material.original
    _keep_shading(mesh)
    plain = bpy.data.objects.new(f"{tree.name} Mesh", mesh)
    mesh.name, plain.matrix_world = plain.name, tree.matrix_world
    context.collection.objects.link(plain)
    tree.hide_render = True
    tree.hide_set(True)
    return plain


def _keep_shading(mesh: Mesh) -> None:
    """Exporters take the normals and one colour attribute. A zero normal leaves the wood's own."""
    if form := mesh.attributes.get(RP_NORMAL):
        normals = read_array(form.data, "vector", 3)
        mesh.shade_smooth()
        mesh.normals_split_custom_set_from_vertices(normals)
    mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = RP_COLOUR
