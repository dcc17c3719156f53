"""The Asset Browser, and finishing what is appended."""
