"""The parts of the print effect."""
