"""Seeded pictures of games that don't exist, in fonts that the cell network never saw."""
