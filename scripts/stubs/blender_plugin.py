"""A mypy plugin that corrects fake-bpy-module's stubs, so that the source can use `bpy.types`.

The stubs call every pointer optional, even `context.scene`, so that says nothing and is dropped
where a value is read. Members that they lack or get wrong are in `corrections.pyi`.
"""

from collections.abc import Callable
from pathlib import Path

from mypy.errors import Errors
from mypy.fastparse import parse
from mypy.nodes import AssignmentStmt, ClassDef, NameExpr, Statement, StrExpr
from mypy.plugin import (
    AttributeContext,
    CheckerPluginInterface,
    ClassDefContext,
    MethodContext,
    MethodSigContext,
    Plugin,
    ReportConfigContext,
)
from mypy.types import (
    CallableType,
    Instance,
    LiteralType,
    NoneType,
    Type,
    UnionType,
    flatten_nested_unions,
    get_proper_type,
    get_proper_types,
)

_CORRECTIONS = Path(__file__).with_name("corrections.pyi")
_STUBS = ("bpy.types.", "mathutils.", "bmesh.types.", "gpu.types.", "idprop.types.")
_LOOK_UPS = ("get", "find")


class BlenderPlugin(Plugin):
    def report_config_data(self, ctx: ReportConfigContext) -> str:
        return _CORRECTIONS.read_text("utf-8") if f"{ctx.id}.".startswith(_STUBS) else ""

    def get_customize_class_mro_hook(
        self, fullname: str
    ) -> Callable[[ClassDefContext], None] | None:
        """The one hook that runs before a class's body is read."""
        return self._correct if fullname.startswith(_STUBS) else None

    def get_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        return _attribute if fullname.startswith(_STUBS) else None

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        is_ours = fullname.startswith(_STUBS) and fullname.rpartition(".")[2] not in _LOOK_UPS
        return (lambda ctx: _present(ctx.default_return_type)) if is_ours else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], CallableType] | None:
        return _signature if fullname.startswith(_STUBS) else None

    def _correct(self, ctx: ClassDefContext) -> None:
        if not hasattr(self, "_pending"):
            source, errors = _CORRECTIONS.read_bytes(), Errors(self.options)
            tree = parse(source, str(_CORRECTIONS), "corrections", errors, self.options)
            self._pending = {d.name: d.defs.body for d in tree.defs if isinstance(d, ClassDef)}
        if members := self._pending.pop(ctx.cls.name, None):
            names, body = set(map(_name, members)), ctx.cls.defs
            body.body = [each for each in body.body if _name(each) not in names] + members


def _name(statement: Statement) -> str | None:
    if isinstance(statement, AssignmentStmt) and isinstance(statement.lvalues[0], NameExpr):
        return statement.lvalues[0].name
    return getattr(statement, "name", None)


def _attribute(ctx: AttributeContext) -> Type:
    if ctx.is_lvalue:
        kind = get_proper_type(_present(ctx.default_attr_type))
        if isinstance(kind, Instance) and kind.type.name == "bpy_prop_array":
            # An array property can be set to any sequence.
            item = ctx.api.named_generic_type("builtins.object", [])
            return ctx.api.named_generic_type("typing.Iterable", [item])
        return _as_text(ctx.default_attr_type, ctx.api)
    return _present(ctx.default_attr_type)


def _signature(ctx: MethodSigContext) -> CallableType:
    """A menu's option is checked where it is spelt out, and is any text where it is computed."""
    kinds = [
        kind if all(isinstance(each, StrExpr) for each in given) else _as_text(kind, ctx.api)
        for kind, given in zip(ctx.default_signature.arg_types, ctx.args, strict=True)
    ]
    return ctx.default_signature.copy_modified(arg_types=kinds)


def _as_text(kind: Type, api: CheckerPluginInterface) -> Type:
    options = get_proper_types(flatten_nested_unions([kind]))
    if any(isinstance(each, LiteralType) and isinstance(each.value, str) for each in options):
        return api.named_generic_type("builtins.str", [])
    return kind


def _present(kind: Type) -> Type:
    union = get_proper_type(kind)
    if not isinstance(union, UnionType):
        return kind
    kept = [each for each in union.items if not isinstance(get_proper_type(each), NoneType)]
    return UnionType.make_union(kept) if kept else kind


def plugin(version: str) -> type[Plugin]:
    return BlenderPlugin
