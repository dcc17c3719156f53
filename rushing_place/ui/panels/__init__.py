"""The sidebar's panels, which appear by `bl_order`, and their menus."""
