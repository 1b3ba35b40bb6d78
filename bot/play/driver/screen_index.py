"""Numbers the screens seen between rounds, so that the policy can recognise one without its image."""

from collections import OrderedDict
from itertools import count

from bot.device.frame import Frame
from bot.pixels import Pixels
from bot.play.events import ScreenIdentified
from bot.vision.frame_difference import ScreenChange

# Fractions of the screen. A clock changes less than the first, and other words and scores than the second.
_MAX_SAME_SCREEN_FRACTION = 0.06
_MAX_SAME_LAYOUT_FRACTION = 0.35
_THUMBNAIL_SIDE_PX = 64
_CAPACITY = 64


class ScreenIndex:
    def __init__(self) -> None:
        self._screens = _ImageIndex(_MAX_SAME_SCREEN_FRACTION)
        self._layouts = _ImageIndex(_MAX_SAME_LAYOUT_FRACTION)
        self._previous: Frame | None = None

    def identify(self, frame: Frame, now_s: float) -> ScreenIdentified:
        step = max(1, min(frame.size) // _THUMBNAIL_SIDE_PX)
        thumbnail = frame.pixels[::step, ::step].copy()
        has_changed = (
            self._previous is not None and ScreenChange(self._previous.pixels, frame.pixels).is_evident
        )
        self._previous = frame
        ids = self._screens.get_id(thumbnail), self._layouts.get_id(thumbnail)
        return ScreenIdentified(now_s, frame.started_s, *ids, has_changed)


class _ImageIndex:
    """Gives one id to images that differ in less than `max_fraction`. It evicts the least recently used."""

    def __init__(self, max_fraction: float) -> None:
        self._max_fraction = max_fraction
        self._images: OrderedDict[int, Pixels] = OrderedDict()
        self._ids = count()

    def get_id(self, image: Pixels) -> int:
        for image_id, known in reversed(self._images.items()):
            if ScreenChange(known, image).share < self._max_fraction:
                self._images.move_to_end(image_id)
                return image_id
        image_id = next(self._ids)
        self._images[image_id] = image
        if len(self._images) > _CAPACITY:
            self._images.popitem(last=False)
        return image_id
