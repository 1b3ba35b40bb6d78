"""Draws random annotated screens. `screens.draw_screen` is the entry point."""
