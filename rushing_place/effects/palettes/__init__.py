"""The parts of the palette effect, and where its colours come from."""
