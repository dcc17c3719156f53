"""Opening a file for FFmpeg to read, in the same way under every PyAV."""

from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

# PyAV 18, the last for Python 3.11, stops at a tag that is not UTF-8 unless told otherwise.
# PyAV 19 never does, and refuses the option.
_ANY_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)


def open_container(path: Path) -> InputContainer:
    # FFmpeg would read a relative name such as "take:1/a.mp4" as a protocol.
    return av.open(str(path.absolute()), "r", **_ANY_TAGS)
