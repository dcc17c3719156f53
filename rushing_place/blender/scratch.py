"""Work that must leave nothing behind in the user's file."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy


@contextmanager
def scratch_data() -> Iterator[None]:
    """All data made in here is deleted afterwards."""
    known = set(bpy.data.all_ids)
    try:
        yield
    finally:
        bpy.data.batch_remove(set(bpy.data.all_ids) - known)
