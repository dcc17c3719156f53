#!/usr/bin/env python3
"""Run the `rushing-place` command from this checkout, first installing whatever it needs."""

from prepare import prepare

if __name__ == "__main__":
    prepare(for_tests=False)

    from rushing_place.cli.main import main

    main()
