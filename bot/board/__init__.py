"""Tiles, boards and paths, and the ways to write them down."""
