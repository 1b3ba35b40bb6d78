"""Decides what to do next. Each policy is a generator that yields commands, and performs no I/O."""
