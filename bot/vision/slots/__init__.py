"""Reads the answer slots beside a wheel: the boxes, the runs that they form, and their letters."""
