"""The offer to update an older file's groups."""
