"""Making a function that reads no other pixel into one pass over the picture.

Blender ends a pass at each group, and at each sum that is the same for every pixel. It then stores
a whole picture for every value that is still wanted.
"""

from collections.abc import Container, Mapping
from functools import cache
from typing import NamedTuple

from ...pixel import Rgba, Vector, vector
from ...pixel.functions import Function
from ...pixel.graph import Input, Node, Op, in_order, inputs_of, node

READING_PICTURES = {Op.SAMPLE, Op.BLUR, Op.SOFTEN, Op.STEEPNESS, Op.RESIZE}
"""Each reads other pixels of its first argument."""
_READING = {*READING_PICTURES, Op.LOOKUP}


class Parted(NamedTuple):
    settings: dict[str, Node]
    """What is the same for every pixel, and has to be worked out."""
    results: dict[str, Node]
    """In terms of the function's arguments, and of inputs named after those settings."""


def parted(function: Function, even: Container[str]) -> Parted:
    """`even` names the arguments that are the same for every pixel."""
    if not _is_arithmetic(function):
        return Parted({}, function.body)
    given = {
        name: kind.input(name, varies=name not in even).node
        for name, kind in function.arguments.items()
    }
    results = _written_out(function.body, given, {})
    read = [arg for each in in_order(results.values()) if each.varies for arg in each.args]
    worked_out = dict.fromkeys(each for each in read if not each.varies and _takes_nodes(each))
    settings = {f"setting_{index}": each for index, each in enumerate(worked_out, 1)}
    inputs = {
        each: node(Op.INPUT, detail=Input(name, varies=False), channels=each.channels)
        for name, each in settings.items()
    }
    return Parted(settings, _written_out(results, given, inputs))


@cache
def is_usually_even(value: Node) -> bool:
    """With switches off, as for a size that paint can vary. A wrong guess only costs time."""
    if value.op is Op.SWITCH:
        return is_usually_even(value.args[1])
    if value.op is Op.RESULT:
        [call] = value.args
        passed = dict(zip(call.detail.arguments, call.args, strict=True))
        read = inputs_of([call.detail.body[value.detail]])
        return all(is_usually_even(passed[name]) for name in read)
    return all(map(is_usually_even, value.args)) if value.args else not value.varies


@cache
def is_one_pixel(value: Node) -> bool:
    """Whether all that varies in it has been shrunk to that size, as for a mean of the frame."""
    if value.op is Op.RESIZE:
        return value.args[1] is vector(1, 1).node
    return all(map(is_one_pixel, value.args)) if value.args else not value.varies


def is_constant(value: Node) -> bool:
    return value.op is Op.CONSTANT or (value.op is Op.JOIN and all(map(is_constant, value.args)))


def _takes_nodes(value: Node) -> bool:
    if value.op is Op.JOIN and len(set(value.args)) == 1:
        return _takes_nodes(value.args[0])
    return value.op is not Op.INPUT and not is_constant(value)


@cache
def _is_arithmetic(function: Function) -> bool:
    return all(
        _is_arithmetic(each.detail) if each.op is Op.CALL else each.op not in _READING
        for each in in_order(function.body.values())
    )


def _written_out(
    body: Mapping[str, Node], given: Mapping[str, Node], replaced: Mapping[Node, Node]
) -> dict[str, Node]:
    """With these arguments, and with the functions that it calls in place."""
    done = dict(replaced)
    calls: dict[Node, dict[str, Node]] = {}
    for each in in_order(body.values()):
        if each in done:
            continue
        if each.op is Op.INPUT:
            done[each] = given[each.detail.name]
        elif each.op is Op.RESULT:
            done[each] = calls[each.args[0]][each.detail]
        elif each.op is Op.CALL:
            passed = zip(each.detail.arguments, (done[arg] for arg in each.args), strict=True)
            calls[each] = _written_out(each.detail.body, dict(passed), {})
        elif each.op is Op.PART:
            done[each] = _part(done[each.args[0]], each.detail)
        else:
            done[each] = node(each.op, [done[arg] for arg in each.args], each.detail, each.channels)
    return {name: done[result] for name, result in body.items()}


def _part(whole: Node, which: int | str) -> Node:
    """It takes no node if the whole was joined here."""
    if whole.channels == 4:
        return Rgba(whole).rgb.node if which == "rgb" else Rgba(whole).alpha.node
    return getattr(Vector(whole), "xyz"[int(which)]).node
