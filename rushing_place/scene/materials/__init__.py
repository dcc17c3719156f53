"""Giving objects a stylised material in place of their own, and giving theirs back."""
