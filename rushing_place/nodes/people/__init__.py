"""The crowd, and the ribbons that wind round people."""
