"""Putting this build's groups in place of a file's older ones."""
