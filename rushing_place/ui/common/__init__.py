"""What the interfaces of all features share."""
