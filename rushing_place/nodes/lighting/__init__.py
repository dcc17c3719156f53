"""What lights tell materials, and the sky and haze of the day."""
