"""Reads the player's score, the count of words and the round's clock from the screen round the board.

`screen_text` finds the lines of a screen, `figures` the numbers in them, and `rating` rates each by its
looks. From then on a `gauge` follows each likely line, a `readout` keeps what one number has done, and
`reader` chooses among them.
"""
