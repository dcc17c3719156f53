#!/usr/bin/env python3
"""Start a picture, measurement or page script, first installing whatever it needs.

    python3 scripts/start.py FOLDER/NAME [ARGUMENT]...

A script runs inside Blender unless it has the line `IN_BLENDER = False`. With no arguments,
this lists the scripts.
"""

import sys

from prepare import prepare

if __name__ == "__main__":
    prepare(for_tests=True)

    from scripts.launching import start

    start(*sys.argv[1:])
