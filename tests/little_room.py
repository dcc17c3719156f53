"""A stand-in for a full disk, which needs no root."""

import signal
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def room_for(size):
    """No file can grow beyond this many bytes, here or in a process started meanwhile."""
    if sys.platform == "win32":
        pytest.skip("needs a limit on the size of files")
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler or signal.SIG_DFL)
