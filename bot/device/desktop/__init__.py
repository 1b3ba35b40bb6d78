"""A window on this computer as a device. It needs the `desktop` extra."""
