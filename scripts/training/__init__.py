"""Builds the reader's two networks and the weights of its score, from drawn screens."""
