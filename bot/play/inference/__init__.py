"""Estimates from observations: verdicts, scoring, accepted words and tile behaviour. It performs no I/O."""
