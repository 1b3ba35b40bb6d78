"""The input and the output channels of the tile detector, shared with its training."""

from enum import IntEnum

INPUT_PIXEL_COUNT = 250_000
INPUT_SIDE_MULTIPLE_PX = 32  # The stride of the coarsest layer.
OUTPUT_STRIDE_PX = 4


class Kind(IntEnum):
    """What lies near an output pixel. The first channels hold the probability of each kind."""

    BACKGROUND = 0
    TILE = 1
    ANSWER_SLOT = 2


# The remaining channels. Offsets are x and y, in letter heights.
TILE_OFFSET = slice(3, 5)  # From the output pixel to the centre of the tile.
LETTER_OFFSET = slice(5, 7)  # From the centre of the tile to the centre of its letter.
LOG_LETTER_HEIGHT = 7  # Of a capital, in input pixels.
LIGHT_LETTER_LOGIT = 8  # Positive if the letter is lighter than its tile.
CHANNEL_COUNT = 9
