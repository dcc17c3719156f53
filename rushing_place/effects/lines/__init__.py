"""The inker: finding edges, and drawing lines along them."""
