"""Finds boards: tile candidates, layout hypotheses that fit them, and one score that chooses."""
