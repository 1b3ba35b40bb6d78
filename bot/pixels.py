"""The form in which pictures pass between the phone, the reader and the reports."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Height × width × 3, in OpenCV's order: blue, green, red."""

Point = tuple[int, int]
"""x and y, in pixels from the top left."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

Size = tuple[int, int]
"""Width and height, in pixels."""

Ink = NDArray[np.uint8]
"""A grey picture: height × width. Cut-out print is bright on black."""

Floats = NDArray[np.float32]
