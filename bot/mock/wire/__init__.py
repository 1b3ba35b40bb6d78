"""The front that the real adb server talks to."""
