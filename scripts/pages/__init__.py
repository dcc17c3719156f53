"""Scripts that write pages of the manual. Tests check that those pages are current."""
