"""Fits a profile to a picture of a game, and to what the user says of it."""
