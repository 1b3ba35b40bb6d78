"""Reads what a tile shows besides its letter, and how a game looks."""
