"""The light rig, the time of day and baked light."""
