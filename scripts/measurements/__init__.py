"""Scripts that give the figures in docs/development/measurements.md."""
