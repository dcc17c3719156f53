"""What a task in Blender tells the command: lines of JSON, marked out from Blender's own output."""

import json
from typing import Any

Message = dict[str, Any]
MARK = "@rushing-place@"


def send(kind: str, **details: object) -> None:
    print(f"{MARK}{json.dumps({'kind': kind, **details})}\n", end="", flush=True)


def note(text: str) -> None:
    """Tell the user something that they might not expect."""
    send("note", text=text)


def decode(line: bytes) -> Message | None:
    # Blender may have left a line of its own unfinished before the mark.
    _, mark, message = line.partition(MARK.encode())
    return json.loads(message) if mark else None
