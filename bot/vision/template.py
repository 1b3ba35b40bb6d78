"""Finds a small grey picture in a larger one."""

import cv2
import numpy as np

from bot.pixels import Floats, Ink

_LEAST_CONTRAST = 0.02  # Of the template's.


def template_fits(area: Ink | Floats, template: Ink | Floats) -> Floats:
    """The correlation, from -1 to 1, with the template's top left at each place where it fits in the area.

    It is 0 where the area is plain. OpenCV divides one rounding error by another there, which may give 1.
    """
    height, width = template.shape
    means, mean_squares = (
        (sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width])
        / template.size
        for sums in cv2.integral2(area, sdepth=cv2.CV_64F, sqdepth=cv2.CV_64F)
    )
    has_contrast = mean_squares - means**2 > _LEAST_CONTRAST**2 * template.var()
    return np.asarray(cv2.matchTemplate(area, template, cv2.TM_CCOEFF_NORMED) * has_contrast, np.float32)
