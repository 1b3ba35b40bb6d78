"""Plays rounds. A policy turns events into commands, and one driver executes them on the device."""
