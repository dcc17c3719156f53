"""A digest of what a `.blend` holds, which is the same whenever the same data is written.

The file's bytes are not. They hold addresses in memory, and what was selected. Each block of the
file is a row of structs, and the file describes its own structs, so those parts can be left out.
Anything that is not known here counts, and so a doubt costs a render and never keeps a wrong frame.
"""

import hashlib
import math
import re
import struct
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...truncation import Truncated

_HEADER = 17
_BLOCK = struct.Struct("<4siQqq")
_NOT_DATA = {b"DNA1", b"GLOB", b"REND", b"TEST", b"USER"}
_OF_THE_INTERFACE = {"ToolSettings", "View3DCursor", "PreviewImage", "CurveProfile"}
# Left out of any struct, and then of one struct each.
_PASSING = re.compile(
    r"\w*\.(\w*runtime\w*|typeinfo|sharing_info|children_map|enum_items|changed_timestamp|_pad\w*)"
    r"|ID\.(session_uid|recalc\w*|tag|us|icon_id|py_instance|newid|orig_id)"
    r"|Base\.flag|Object\.base_flag|IDProperty\.totallen|Scene\.customdata_mask\w*"
    r"|ViewLayer\.(basact|active_collection)|bNode\.(identifier|type)"
    r"|PointCache\.simframe"
    r"|RenderData\.(pic|cfra|subframe|sfra|efra|frame_step|psfra|pefra)"
)


class Block(NamedTuple):
    code: bytes
    kind: int
    address: int
    rows: int
    data: memoryview


class Field(NamedTuple):
    kind: str
    name: str
    size: int
    is_pointer: bool


def blend_digest(content: bytes) -> str:
    """Of an uncompressed file from Blender 5."""
    blocks = list(_blocks(content))
    layouts = _layouts(next(bytes(each.data) for each in blocks if each.code == b"DNA1"))
    kinds, whole = list(layouts), hashlib.sha256()

    @cache
    def parts(kind: str) -> tuple[list[int], list[int]]:
        """Where a struct has plain bytes that count, and where its pointers begin."""
        plain: list[int] = []
        pointers: list[int] = []
        at = 0
        for field in layouts[kind] if kind not in _OF_THE_INTERFACE else ():
            span, at = range(at, at + field.size), at + field.size
            if _PASSING.fullmatch(f"{kind}.{field.name}"):
                continue
            if field.is_pointer:
                pointers += span[::8]
            elif field.kind in layouts:
                for start in span[:: max(sum(each.size for each in layouts[field.kind]), 1)]:
                    plain += [start + each for each in parts(field.kind)[0]]
                    pointers += [start + each for each in parts(field.kind)[1]]
            else:
                plain += span
        return plain, pointers

    blocks = [each for each in blocks if each.code not in _NOT_DATA]
    owners = {each.address: index for index, each in enumerate(blocks) if each.code != b"DATA"}
    for group in _by_owner(blocks):
        # A pointer counts by the place in the file of what it points to, or else as none.
        places = owners | {each.address: -index - 1 for index, each in enumerate(group)} | {0: 0}
        for block in group:
            whole.update(f"{block.kind} {len(block.data)}".encode())
            if block.kind and block.rows:
                rows = np.frombuffer(block.data, np.uint8).reshape(block.rows, -1)
                plain, starts = parts(kinds[block.kind])
                whole.update(rows[:, plain].tobytes())
                pointers = [each for row in rows if starts for each in _words(row, starts)]
            elif not (pointers := _as_pointers(block.data, places)):
                whole.update(block.data)
            whole.update(repr([places.get(each, 0) for each in pointers]).encode())
    return whole.hexdigest()


def _words(row: np.ndarray, starts: list[int]) -> list[int]:
    return [struct.unpack_from("<Q", row.data, start)[0] for start in starts]


def _as_pointers(data: memoryview, places: dict[int, int]) -> list[int]:
    """A block with no struct may be an array of pointers, such as a mesh's materials."""
    if len(data) % 8 or not data or struct.unpack_from("<Q", data)[0] not in places:
        return []
    words = np.frombuffer(data, "<u8")
    is_array = words.any() and all(each in places for each in np.unique(words).tolist())
    return words.tolist() if is_array else []


def _blocks(content: bytes) -> Iterator[Block]:
    at = _HEADER
    while at + _BLOCK.size <= len(content):
        code, kind, address, size, count = _BLOCK.unpack_from(content, at)
        if code == b"ENDB":
            return
        at += _BLOCK.size + size
        yield Block(code, kind, address, count, memoryview(content)[at - size : at])
    raise Truncated


def _by_owner(blocks: list[Block]) -> list[list[Block]]:
    """Each data-block with the blocks after it. Their addresses are unique only among them."""
    groups: list[list[Block]] = [[]]
    for block in blocks:
        groups += [[]] * (block.code != b"DATA")
        groups[-1].append(block)
    return groups


def _layouts(table: bytes) -> dict[str, list[Field]]:
    """The fields of each struct, from the four lists that describe them."""
    names, at = _strings(table, 8)
    kinds, at = _strings(table, at)
    sizes = struct.unpack_from(f"<{len(kinds)}H", table, at)
    at = _next_list(at + 2 * len(kinds))
    layouts: dict[str, list[Field]] = {}
    [count], at = struct.unpack_from("<i", table, at), at + 4
    for _ in range(count):
        own, length = struct.unpack_from("<2H", table, at)
        pairs = struct.iter_unpack("<2H", table[at + 4 : at + 4 + 4 * length])
        layouts[kinds[own]] = [_field(kinds[kind], sizes[kind], names[n]) for kind, n in pairs]
        at += 4 + 4 * length
    return layouts


def _field(kind: str, size: int, declared: str) -> Field:
    """From a declaration such as `*next` or `matrix[4][4]`."""
    count, is_pointer = math.prod(map(int, re.findall(r"\[(\d+)", declared))), "*" in declared
    name = re.findall(r"\w+", declared)[0]
    return Field(kind, name, count * (8 if is_pointer else size), is_pointer)


def _strings(table: bytes, at: int) -> tuple[list[str], int]:
    [count] = struct.unpack_from("<i", table, at)
    found = table[at + 4 :].split(b"\0", count)[:count]
    return [each.decode() for each in found], _next_list(at + 4 + sum(map(len, found)) + count)


def _next_list(end: int) -> int:
    """Each begins at a multiple of four, with a name of four letters."""
    return -(-end // 4) * 4 + 4
