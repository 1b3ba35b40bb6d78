"""Where the picture that apps draw lies on the glass, which is what a touchscreen reports against."""

from bot.mock.settings import PhoneSettings
from bot.pixels import Size


class Panel:
    """A picture of another shape, as `wm size` can make, is centred between black bars."""

    def __init__(self, settings: PhoneSettings, picture: Size) -> None:
        self.picture = picture
        is_turned = picture != settings.logical_size and picture == settings.logical_size[::-1]
        self.rotation = (settings.rotation + is_turned) % 4
        self.size = settings.size[::-1] if self.rotation % 2 else settings.size
        self._scale = min(self.size[0] / picture[0], self.size[1] / picture[1])
        self._left = (self.size[0] - picture[0] * self._scale) / 2
        self._top = (self.size[1] - picture[1] * self._scale) / 2

    @property
    def box(self) -> list[int]:
        """The picture's left, top, right and bottom on the turned panel."""
        left, top = round(self._left), round(self._top)
        return [left, top, self.size[0] - left, self.size[1] - top]

    def to_picture(self, across: float, down: float) -> tuple[float, float]:
        """From shares of the unturned panel's width and height."""
        for _ in range(self.rotation):
            across, down = down, 1 - across
        x, y = across * self.size[0], down * self.size[1]
        return (x - self._left) / self._scale, (y - self._top) / self._scale
