"""A recording as an animated GIF: the finger's swipes and taps drawn over the recorded frames."""

import io
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.play.storage.recording import RecordedFrame, RecordedGesture, RecordedPlan, Recording
from bot.report.outputs import MAKER
from bot.storage import write_atomically
from bot.text import counted

_LONG_SIDE_PX = 560
_CAPTION_PX = 44
_LEAST_WIDTH_PX = 220
_STEP_MS = 50
_FIRST_HOLD_MS, _LAST_HOLD_MS = 700, 2000
# The opening plays at its true speed. The rest, however long, is hurried into a few more seconds.
_OPENING_S = 5.0
_HURRIED_STEPS, _HURRIED_STEP_MS = 20, 170
_LINGER_S = 0.3
_LONGEST_PAUSE_S = 0.6
_COLOURS = 128
_TAP_RADIUS_PX = 17
_OVERSAMPLING = 3  # Pillow draws lines with jagged edges.

_PATH, _WHITE, _GREY, _DARK = (240, 50, 110), (255, 255, 255), (170, 178, 194), (22, 26, 36)


@dataclass(frozen=True, slots=True)
class _Moment:
    at_s: float
    shown_ms: int
    speed: float = 1.0


@dataclass(frozen=True, slots=True)
class _Move:
    """The gestures that entered one word: a swipe or taps, and any buttons before or after them."""

    gestures: list[RecordedGesture]

    @property
    def started_s(self) -> float:
        return self.gestures[0].started_s

    @property
    def ended_s(self) -> float:
        return self.gestures[-1].ended_s

    @property
    def word(self) -> str | None:
        return self.gestures[0].move.word


@dataclass(frozen=True, slots=True)
class _ShownMove:
    """A move, and when it is on show."""

    move: _Move
    from_s: float
    until_s: float

    def share_drawn(self, at_s: float) -> float:
        """The line is whole well before its time is up, so that the eye can catch it."""
        return min(1.0, 0.2 + 1.4 * (at_s - self.from_s) / (self.until_s - self.from_s))


def save_gif(recording: Recording, path: Path) -> None:
    """Write a looping GIF of a dozen seconds at most."""
    renderer = _Renderer(recording)
    moments = _choose_moments(renderer.start_s, renderer.end_s)
    pictures = [renderer.picture_at(moment) for moment in moments]
    # One palette and no dithering: pixels that stay the same then cost nothing after the first picture.
    palette = _palette(pictures)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    file = io.BytesIO()
    durations = [moment.shown_ms for moment in moments]
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        optimize=True,
        comment=MAKER,
    )
    write_atomically(path, file.getvalue())


def _choose_moments(start_s: float, end_s: float) -> list[_Moment]:
    hurried_s = _HURRIED_STEPS * _HURRIED_STEP_MS / 1000
    speed = (end_s - start_s - _OPENING_S) / hurried_s
    turn_s = start_s + _OPENING_S if speed > 1 else end_s
    opening = np.arange(start_s, turn_s, _STEP_MS / 1000)[1:]
    hurried = np.linspace(turn_s, end_s, _HURRIED_STEPS if speed > 1 else 0, endpoint=False)
    return [
        _Moment(start_s, _FIRST_HOLD_MS),
        *(_Moment(float(at_s), _STEP_MS) for at_s in opening),
        *(_Moment(float(at_s), _HURRIED_STEP_MS, speed) for at_s in hurried),
        _Moment(end_s, _LAST_HOLD_MS),
    ]


def _group_moves(gestures: list[RecordedGesture]) -> list[_Move]:
    groups: list[list[RecordedGesture]] = []
    for gesture in sorted(gestures, key=lambda gesture: gesture.started_s):
        if groups and _continues(groups[-1], gesture):
            groups[-1].append(gesture)
        else:
            groups.append([gesture])
    return [_Move(group) for group in groups]


def _continues(group: list[RecordedGesture], gesture: RecordedGesture) -> bool:
    last, word = group[-1], gesture.move.word
    if not word or word != group[0].move.word:
        return bool(gesture.button) and not word
    is_next_tap = len(gesture.move.points) == 1 and not last.button
    return bool(gesture.button) or is_next_tap or all(made.button for made in group)


def _choose_shown(moves: list[_Move], frame_times_s: list[float]) -> list[_ShownMove]:
    """Frames come slower than words. Drawing the words that they caught keeps each path on its highlights."""
    shown: list[_ShownMove] = []
    for move, following in zip_longest(moves, moves[1:]):
        over_s = following.started_s if following else move.ended_s + _LINGER_S
        next_frame = bisect_right(frame_times_s, move.started_s)
        if next_frame < len(frame_times_s) and frame_times_s[next_frame] <= over_s:
            from_s = frame_times_s[next_frame]
        elif not shown or move.started_s - shown[-1].from_s > _LONGEST_PAUSE_S:
            from_s = move.started_s
        else:
            continue
        if shown and shown[-1].until_s > from_s:
            shown[-1] = replace(shown[-1], until_s=from_s)
        shown.append(_ShownMove(move, from_s, max(move.ended_s, from_s) + _LINGER_S))
    return shown


def _palette(pictures: list[Image.Image]) -> Image.Image:
    samples = [*pictures[:: max(1, len(pictures) // 8)], pictures[-1]]
    return Image.fromarray(np.vstack([np.asarray(sample) for sample in samples])).quantize(
        _COLOURS, Image.Quantize.FASTOCTREE
    )


class _Renderer:
    """Draws any moment of a recording."""

    def __init__(self, recording: Recording) -> None:
        index = recording.index
        self._recording = recording
        self._frames: list[RecordedPlan | RecordedFrame] = [*index.plans, *index.frames]
        self._frames.sort(key=lambda frame: frame.at_s)
        self._moves = _group_moves(index.gestures)
        self._shown = _choose_shown(self._moves, [frame.at_s for frame in self._frames])
        self._scale = _LONG_SIDE_PX / max(index.size)
        self._size = (max(1, round(index.size[0] * self._scale)), max(1, round(index.size[1] * self._scale)))
        self._font = ImageFont.load_default(17)
        self._backdrops: dict[str, Image.Image] = {}
        self.start_s = (self._shown[0].from_s if self._shown else self._frames[0].at_s) - 0.001
        self.end_s = max(
            [
                self._frames[-1].at_s,
                *(made.ended_s for made in self._moves),
                *(shown.until_s for shown in self._shown),
            ]
        )

    def picture_at(self, moment: _Moment) -> Image.Image:
        width, height = self._size
        picture = Image.new("RGB", (max(width, _LEAST_WIDTH_PX), height + _CAPTION_PX), _DARK)
        screen = self._backdrop(moment.at_s).copy()
        latest = bisect_right(self._shown, moment.at_s, key=lambda shown: shown.from_s) - 1
        move = None
        if latest >= 0 and moment.at_s < (shown := self._shown[latest]).until_s:
            move = shown.move
            self._draw_move(screen, move, 1.0 if moment.speed > 1 else shown.share_drawn(moment.at_s))
        picture.paste(screen, ((picture.width - width) // 2, 0))
        self._draw_caption(picture, moment, move)
        return picture

    def _backdrop(self, at_s: float) -> Image.Image:
        frame = self._frames[max(0, bisect_right(self._frames, at_s, key=lambda frame: frame.at_s) - 1)]
        if frame.file not in self._backdrops:
            image = Image.fromarray(self._recording.picture(frame)[:, :, ::-1])
            self._backdrops = {frame.file: image.resize(self._size, Image.Resampling.LANCZOS)}
        return self._backdrops[frame.file]

    def _draw_move(self, screen: Image.Image, move: _Move, share: float) -> None:
        """The finger passes the move's points at an even rate, and has done this `share` of them."""
        width, height = self._recording.index.size
        layer = Image.new("RGBA", (screen.width * _OVERSAMPLING, screen.height * _OVERSAMPLING))
        pen = ImageDraw.Draw(layer)
        reached = share * (sum(len(gesture.move.points) for gesture in move.gestures) - 1)
        previous = None
        for gesture in move.gestures:
            on_screen = [(min(max(x, 0), width), min(max(y, 0), height)) for x, y in gesture.move.points]
            corners = [
                (x * self._scale * _OVERSAMPLING, y * self._scale * _OVERSAMPLING) for x, y in on_screen
            ]
            if reached >= 0 and len(corners) > 1:
                _draw_swipe(pen, corners, min(reached, len(corners) - 1))
            elif reached >= 0 and corners:
                _draw_tap(pen, corners[0], gesture.button, again=corners == previous)
            reached, previous = reached - len(corners), corners
        layer = layer.reduce(_OVERSAMPLING)
        screen.paste(layer, mask=layer)

    def _draw_caption(self, picture: Image.Image, moment: _Moment, move: _Move | None) -> None:
        pen = ImageDraw.Draw(picture)
        top = picture.height - _CAPTION_PX
        share = (moment.at_s - self.start_s) / (self.end_s - self.start_s)
        pen.rectangle((0, top, round(picture.width * share), top + 2), _PATH)
        if move and move.word:
            text = f"{_plain(move.word)}  +{move.gestures[0].move.score}"
        else:
            words = {made.word for made in self._moves if made.ended_s <= moment.at_s} - {None}
            text = counted(len(words), "word") if words else ""
        pace = f"{moment.speed:.0f}x speed" if moment.speed >= 1.5 else f"{moment.at_s - self.start_s:.1f} s"
        middle = top + _CAPTION_PX // 2 + 1
        pen.text((10, middle), text, _WHITE, self._font, "lm")
        pen.text((picture.width - 10, middle), pace, _GREY, self._font, "rm")


def _draw_swipe(pen: ImageDraw.ImageDraw, corners: list[tuple[float, float]], reached: float) -> None:
    x, y = (float(np.interp(reached, range(len(corners)), along)) for along in zip(*corners, strict=True))
    points = [*corners[: int(reached) + 1], (x, y)]
    for colour, width_px in ((_WHITE, 8), (_PATH, 5)):
        pen.line(points, colour, width_px * _OVERSAMPLING)
        for point in points:
            pen.circle(point, width_px * _OVERSAMPLING / 2, colour)
    pen.circle(points[-1], 9 * _OVERSAMPLING, _PATH, _WHITE, 2 * _OVERSAMPLING)


def _draw_tap(pen: ImageDraw.ImageDraw, point: tuple[float, float], button: str | None, again: bool) -> None:
    """A ring, so that the letter shows through. A second tap on one place gets a wider one."""
    radius = (_TAP_RADIUS_PX + 7 * again) * _OVERSAMPLING
    pen.circle(point, radius + _OVERSAMPLING, None, _WHITE, 6 * _OVERSAMPLING)
    pen.circle(point, radius, None, _PATH, 4 * _OVERSAMPLING)
    if button:
        font, above = ImageFont.load_default(13 * _OVERSAMPLING), (point[0], point[1] - 1.3 * radius)
        pen.text(above, _plain(button), _WHITE, font, "ms", stroke_width=2 * _OVERSAMPLING, stroke_fill=_PATH)


def _plain(word: str) -> str:
    """Pillow's built-in font has no accented letters."""
    return unicodedata.normalize("NFKD", word[:16].upper()).encode("ascii", "ignore").decode()
