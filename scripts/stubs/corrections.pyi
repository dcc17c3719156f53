# Members that replace, or add to, those of the stubs' classes of the same names.
# Their types are looked up in the module of the class that they correct.
# ruff: noqa: F821

class bpy_struct:
    def __contains__(self, key: str) -> bool: ...
    def __delitem__(self, key: str) -> None: ...
    def driver_add(self, path: str, index: int = -1, /) -> FCurve: ...
    def id_properties_ui(self, key: str, /) -> typing.Any: ...
    def path_resolve(self, path: str, coerce: bool = True, /) -> typing.Any: ...
    @property
    def id_data(self) -> typing.Any: ...

class bpy_prop_collection:
    def get(self, key: str | tuple[str, str | None]) -> _GenericType1 | None: ...
    def values(self) -> list[_GenericType1]: ...

class ID:
    @property
    def animation_data(self) -> AnimData | None: ...

# Blender hands these out under their base class. What one has depends on its `type`.
class Node:
    def __getattr__(self, name: str) -> typing.Any: ...
    def __setattr__(self, name: str, value: object) -> None: ...
    @property
    def id_data(self) -> NodeTree: ...

class NodeSocket:
    default_value: typing.Any
    @property
    def id_data(self) -> NodeTree: ...

class NodeTreeInterfaceItem:
    def __getattr__(self, name: str) -> typing.Any: ...
    def __setattr__(self, name: str, value: object) -> None: ...

class Modifier:
    def __getattr__(self, name: str) -> typing.Any: ...
    def __setattr__(self, name: str, value: object) -> None: ...
    @property
    def id_data(self) -> Object: ...

class FModifier:
    def __getattr__(self, name: str) -> typing.Any: ...
    def __setattr__(self, name: str, value: object) -> None: ...

class Constraint:
    def __getattr__(self, name: str) -> typing.Any: ...
    def __setattr__(self, name: str, value: object) -> None: ...

class Object:
    data: typing.Any

class NodeLink:
    from_node: Node
    to_node: Node

class NodeTreeInterface:
    def new_socket(
        self,
        name: str,
        *,
        description: str = "",
        in_out: str = "INPUT",
        socket_type: str = "DEFAULT",
        parent: NodeTreeInterfacePanel | None = None,
    ) -> NodeTreeInterfaceSocket: ...

# Cycles registers its settings at run time, and the stack of effects came with Blender 5.3.
class Scene:
    cycles: typing.Any
    cycles_curves: typing.Any
    compositor_effects: typing.Any

class ViewLayer:
    cycles: typing.Any

class Material:
    cycles: typing.Any

# The stubs list none of the options of menus that are filled at run time.
class ColorManagedViewSettings:
    view_transform: str
    look: str

class ColorManagedDisplaySettings:
    display_device: str

class ColorManagedInputColorspaceSettings:
    name: str

class RenderSettings:
    engine: str

class Vector:
    def __iter__(self) -> collections.abc.Iterator[float]: ...

class bpy_prop_array:
    def __iter__(self) -> collections.abc.Iterator[typing.Any]: ...
