"""`doctor --touch-test`: plays known paths on a page in a real browser, which reports the events it gets."""
