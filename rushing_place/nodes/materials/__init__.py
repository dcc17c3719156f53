"""The toon, cel and paint materials."""
