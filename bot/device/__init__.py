"""The phone: its adb link, its screen and its touch input."""
