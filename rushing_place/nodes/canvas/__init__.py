"""The shader groups that read a world canvas."""
