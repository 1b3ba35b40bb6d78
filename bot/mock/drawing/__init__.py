"""Draws the mock's screens, quickly: sprites are made once with Pillow, then pasted with OpenCV."""
