"""Draws what happens in play, and what interrupts it, over any screenshot. Tests use these too.

Each effect takes a frame, its layout and a `random.Random`, and returns a new frame.
"""

import cv2
import numpy as np

from bot.board.grid import Board

HIGHLIGHTS = [(30, 160, 250), (120, 240, 140), (70, 70, 230), (60, 230, 250), (220, 120, 40), (170, 170, 170)]
WHITE, BLACK = (255, 255, 255), (20, 20, 20)


def random_path(layout, rng, length):
    board = Board.from_faces(["A" * layout.cols] * layout.rows)
    path = [rng.randrange(len(layout.centres))]
    while len(path) < length:
        steps = [board.step(path[-1], down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        if not (free := [cell for cell in steps if cell is not None and cell not in path]):
            break
        path.append(rng.choice(free))
    return path


def tile_window(layout, cell, reach):
    (x, y), (across, down) = layout.centres[cell], layout.pitch
    wide, tall = round(across * reach), round(down * reach)
    return np.s_[max(y - tall, 0) : y + tall + 1, max(x - wide, 0) : x + wide + 1]


def highlight(frame, layout, rng, cells=None):
    """Recolours tiles, perhaps turning dark letters light, and perhaps grows them."""
    frame = frame.copy()
    paper, ink = np.array(rng.choice(HIGHLIGHTS)), np.array(rng.choice([WHITE, BLACK]))
    scale = rng.choice([1, 1, rng.uniform(1.08, 1.2)])
    for cell in range(len(layout.centres)) if cells is None else cells:
        grey = cv2.cvtColor(frame[tile_window(layout, cell, 0.42)], cv2.COLOR_BGR2GRAY).astype(np.float32)
        strength = np.abs(grey - np.median(grey))
        strength = (strength / max(np.percentile(strength, 99.5), 40)).clip(0, 1)[..., None]
        place = frame[tile_window(layout, cell, 0.42 * scale)]
        place[:] = cv2.resize((paper + (ink - paper) * strength).astype(np.uint8), place.shape[1::-1])
    return frame


def swipe(frame, layout, rng):
    """A word being traced: highlighted tiles, perhaps, under an opaque or translucent trail."""
    path = random_path(layout, rng, rng.randint(3, 16))
    frame = highlight(frame, layout, rng, path) if rng.random() < 0.8 else frame
    return trail(frame, layout, rng, path)


def trail(frame, layout, rng, path):
    points = np.array([layout.centres[cell] for cell in path])
    width = max(1, round(layout.pitch[0] * rng.uniform(0.08, 0.25)))
    drawn = cv2.polylines(frame.copy(), [points], False, rng.choice([WHITE, BLACK, *HIGHLIGHTS]), width)
    opacity = rng.choice([1, 1, 0.6])
    return cv2.addWeighted(drawn, opacity, frame, 1 - opacity, 0)


def tint(frame, layout, rng):
    """A word's cells under a see-through colour, letters and all, perhaps with no gaps between them."""
    painted, reach, colour = frame.copy(), rng.choice([0.42, 0.46, 0.5]), rng.choice(HIGHLIGHTS)
    path = random_path(layout, rng, rng.randint(3, 14))
    for cell in path:
        painted[tile_window(layout, cell, reach)] = colour
    opacity = rng.uniform(0.25, 0.7)
    frame = cv2.addWeighted(painted, opacity, frame, 1 - opacity, 0)
    return trail(frame, layout, rng, path) if rng.random() < 0.6 else frame


def blots(frame, layout, rng):
    """A word's letters hidden under discs or squares of one colour."""
    frame, colour, square = frame.copy(), rng.choice(HIGHLIGHTS), rng.random() < 0.4
    path, reach = random_path(layout, rng, rng.randint(3, 11)), rng.uniform(0.2, 0.42)
    for cell in path:
        if square:
            frame[tile_window(layout, cell, reach)] = colour
        else:
            cv2.circle(frame, layout.centres[cell], round(min(layout.pitch) * reach), colour, cv2.FILLED)
    return trail(frame, layout, rng, path) if rng.random() < 0.7 else frame


def shake(frame, layout, rng):
    """The board jolted aside, as after a refused word."""
    left, top, right, bottom = layout.box
    frame, window = frame.copy(), np.s_[max(top, 0) : bottom, max(left, 0) : right]
    frame[window] = np.roll(frame[window], round(layout.pitch[0] * rng.uniform(-0.08, 0.08)), axis=1)
    return frame


def confetti(frame, layout, rng):
    frame = swipe(frame, layout, rng)
    for _ in range(rng.randint(30, 200)):
        place = rng.randrange(frame.shape[1]), rng.randrange(frame.shape[0])
        radius = round(min(layout.pitch) * rng.uniform(0.02, 0.07))
        cv2.circle(frame, place, radius, rng.choice(HIGHLIGHTS), cv2.FILLED)
    return frame


def stamps(frame, layout, rng):
    """The points of several quick words, each on its last letter, in white with a dark edge."""
    frame = swipe(frame, layout, rng) if rng.random() < 0.5 else frame.copy()
    pitch, size = min(layout.pitch), rng.uniform(0.2, 0.35)
    for x, y in rng.choices(layout.centres, k=rng.randint(2, 8)):
        outline(frame, f"+{rng.randint(1, 11)}", (x, y - rng.uniform(0, 0.3) * pitch), size * pitch, WHITE)
    return frame


def outline(frame, text, centre, height, colour):
    for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        write(frame, text, (centre[0] + across * height / 12, centre[1] + down * height / 12), height, BLACK)
    write(frame, text, centre, height, colour)


def praise(frame, layout, rng):
    """A word of praise across the board, outlined or on a ribbon."""
    frame = swipe(frame, layout, rng) if rng.random() < 0.6 else frame.copy()
    left, top, right, bottom = layout.box
    wide, tall = (
        (right - left) * rng.uniform(0.5, 1),
        min(right - left, bottom - top) * rng.uniform(0.1, 0.22),
    )
    centre = (left + right) / 2, rng.uniform(top, bottom)
    if rng.random() < 0.5:
        panel(frame, centre, (wide, tall), rng.choice([WHITE, BLACK, *HIGHLIGHTS]))
    outline(frame, "GREAT! +25", centre, tall * 0.55, rng.choice([WHITE, *HIGHLIGHTS]))
    return frame


def busy_surround(frame, layout, rng):
    """A swipe, while all of the screen beyond the board changes colour."""
    left, top, right, bottom = layout.box
    window = np.s_[max(top, 0) : bottom, max(left, 0) : right]
    changed = dim(frame, layout, rng)
    changed[window] = swipe(frame, layout, rng)[window]
    return changed


def write(frame, text, centre, height, colour):
    scale, thickness = cv2.getFontScaleFromHeight(0, max(round(height), 4)), max(1, round(height / 8))
    (wide, tall), _ = cv2.getTextSize(text, 0, scale, thickness)
    corner = round(centre[0] - wide / 2), round(centre[1] + tall / 2)
    cv2.putText(frame, text, corner, 0, scale, colour, thickness, cv2.LINE_AA)


def panel(frame, centre, size, colour):
    corners = [
        tuple(round(at + side * way / 2) for at, side in zip(centre, size, strict=True)) for way in (-1, 1)
    ]
    cv2.rectangle(frame, *corners, colour, cv2.FILLED)


def pop_ups(frame, layout, rng):
    """A swipe, with the points of earlier words floating over it."""
    frame, pitch = swipe(frame, layout, rng), layout.pitch[0]
    for _ in range(rng.randint(1, 2)):
        x, y = rng.choice(layout.centres)
        centre = x + rng.uniform(-0.5, 0.5) * pitch, y - rng.uniform(0, 0.5) * pitch
        if rng.random() < 0.5:
            panel(frame, centre, (pitch * rng.uniform(1.2, 2.4), pitch * 0.7), rng.choice(HIGHLIGHTS))
        write(frame, f"+{rng.randint(5, 900)}", centre, pitch * 0.45, rng.choice([WHITE, BLACK]))
    return frame


def dim(frame, layout, rng):
    veil, gain = np.array(rng.choice([(0, 0, 0), (0, 0, 0), (60, 20, 20), WHITE])), rng.uniform(0.2, 0.75)
    return cv2.add(cv2.convertScaleAbs(frame, alpha=gain), (*(veil * (1 - gain)).tolist(), 0))


def dim_board(frame, layout, rng):
    left, top, right, bottom = layout.box
    frame, window = frame.copy(), np.s_[max(top, 0) : bottom, max(left, 0) : right]
    frame[window] = dim(frame[window], layout, rng)
    return frame


def dialog(frame, layout, rng):
    """A box with a message and a button, over half the board or more, with nothing dimmed."""
    frame = frame.copy()
    left, top, right, bottom = layout.box
    wide, tall = (right - left) * rng.uniform(0.8, 1.1), (bottom - top) * rng.uniform(0.5, 0.9)
    x, y = (left + right) / 2, rng.uniform(top + tall / 2, bottom - tall / 2)
    paper, ink = rng.choice([(WHITE, BLACK), ((50, 45, 45), WHITE), ((200, 110, 40), WHITE)])
    panel(frame, (x, y), (wide, tall), paper)
    write(frame, "Keep playing?", (x, y - tall * 0.25), wide / 14, ink)
    panel(frame, (x, y + tall * 0.25), (wide * 0.4, tall * 0.2), rng.choice(HIGHLIGHTS))
    write(frame, "OK", (x, y + tall * 0.25), wide / 20, ink)
    return frame


def dimmed_dialog(frame, layout, rng):
    return dialog(dim(frame, layout, rng), layout, rng)


def advert(frame, layout, rng):
    side = rng.choice([1, 4, 30, 200])
    blotches = np.random.default_rng(rng.randrange(1000)).integers(0, 256, (side, side, 3), np.uint8)
    return cv2.resize(blotches, frame.shape[1::-1])


def other_board(frame, layout, rng):
    """The same tiles, shuffled."""
    shuffled, cells = frame.copy(), range(len(layout.centres))
    for cell, source in zip(cells, rng.sample(cells, len(cells)), strict=True):
        shuffled[tile_window(layout, cell, 0.4)] = frame[tile_window(layout, source, 0.4)]
    return shuffled


def few_new_tiles(frame, layout, rng):
    """Four tiles change places. Where their letters are alike, there is little or nothing to see."""
    changed, cells = frame.copy(), rng.sample(range(len(layout.centres)), 4)
    for cell, source in zip(cells, cells[1:] + cells[:1], strict=True):
        changed[tile_window(layout, cell, 0.4)] = frame[tile_window(layout, source, 0.4)]
    return changed


def blank_tiles(frame, layout, rng):
    """A pause that hides the letters."""
    frame = frame.copy()
    for cell in range(len(layout.centres)):
        frame[tile_window(layout, cell, 0.38)] = np.median(frame[tile_window(layout, cell, 0.4)], axis=(0, 1))
    return frame


def small_dialog(frame, layout, rng):
    """A box in the middle of the screen, over a screen that is hardly dimmed."""
    height, width = frame.shape[:2]
    frame, side = cv2.convertScaleAbs(frame, alpha=rng.uniform(0.6, 0.85)), min(width, height)
    panel(frame, (width / 2, height / 2), (side * 0.7, side * 0.3), WHITE)
    write(frame, "Battery low", (width / 2, height / 2), side / 20, BLACK)
    return frame


def sheet(frame, layout, rng):
    """A keyboard or the notification shade, over a part of the board."""
    _, top, _, bottom = layout.box
    frame, share = frame.copy(), rng.uniform(0.25, 0.6)
    rows = np.s_[: round(top + share * (bottom - top))], np.s_[round(bottom - share * (bottom - top)) :]
    frame[rng.choice(rows)] = rng.choice([WHITE, BLACK, (235, 225, 220)])
    return frame


def results(frame, layout, rng):
    """The same screen with a small copy of the board."""
    left, top, right, bottom = layout.box
    frame, scale = frame.copy(), rng.uniform(0.4, 0.7)
    place = frame[max(top, 0) : bottom, max(left, 0) : right]
    small = cv2.resize(place, None, fx=scale, fy=scale)
    place[:] = place[0, 0]
    x, y = (place.shape[1] - small.shape[1]) // 2, rng.randrange(place.shape[0] - small.shape[0])
    place[y : y + small.shape[0], x : x + small.shape[1]] = small
    return frame


def scrolled(frame, layout, rng):
    """By any amount that keeps the board on the screen."""
    _, top, _, bottom = layout.box
    return np.roll(frame, rng.randint(min(0, -top), max(0, len(frame) - bottom)), axis=0)


def scrolled_away(frame, layout, rng):
    gone = layout.centres[0][1] + round(layout.pitch[1] * rng.uniform(0.1, 1.5))
    return cv2.copyMakeBorder(frame[gone:], 0, gone, 0, 0, cv2.BORDER_REPLICATE)


def turned(frame, layout, rng):
    return cv2.rotate(frame, rng.choice([cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE]))


def blurred(frame, layout, rng):
    return cv2.blur(frame, (round(layout.pitch[0] * rng.uniform(0.25, 0.6)),) * 2)


PLAY = (highlight, swipe, tint, blots, shake, confetti, pop_ups, stamps, praise, busy_surround, scrolled)
INTERRUPTIONS = (
    *(dim, dim_board, blurred, dialog, dimmed_dialog, small_dialog, sheet),
    *(advert, results, scrolled_away, turned, other_board, few_new_tiles, blank_tiles),
)
