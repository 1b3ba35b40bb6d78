"""Counters and buttons as games word them, in every font: `python -m benchmarks.hud_wordings`.

Text is as small as a web page's, and later frames are blurred and compressed as video is. In every third
frame something may lie over a number, or the numbers are caught changing.
Nothing read is a small loss, and a wrong value is a large one.
"""

import argparse
import random
import re
from collections import Counter

import cv2
import numpy as np

from benchmarks.hud import describe
from bot.vision.buttons import find_word_buttons
from bot.vision.hud.reader import HudReader
from tests.support.buttons import BUTTON_CENTRES, button_frame
from tests.support.displays import COLOURS, verdict
from tests.support.invented.paint import FONTS
from tests.support.invented.screens import Screen

# A bar starts a new line, and a tab a new column. `last` is what the last word earned.
WORDINGS = [
    "Score: {score}   Words: {words}",
    "Words found: {words}|Points: {score}",
    "{words} words · {score} pts",
    "{words} / 329 words (5%)|{score} / 9639 points (18%)",
    "FOUND {words} OF 252",
    "Found: {words}/187   Best: 340",
    "Mots trouvés ({words})|Score : {score}",
    "{words} of 201 words, {score} of 9409 pts|201 words to find",
    "4 or more letters per word. Earned {score} points.",
    "You have found {words} words for {score} points",
    "Wörter: {words}   Punkte: {score}",
    "Palabras {words}   Puntos {score}",
    "High score: 870|Your score: {score}",
    "Total: {score}|Word count: {words}",
    "Score {score:,}|Words left: {left}",
    "Found words ({words})   Min. 3 letters",
    "Score: {score} ({words} words)",
    "Level 3   Score {score}   Words {words}/140",
    "Score: {score} Words: {words} Time: {seconds}",
    "Time left: {clock} - Score: {score}",
    "SCORE\tWORDS\tTIME|{score}\t{words}\t{clock}",
    "{clock}\t{score}\t{words}/96|time\tpoints\tfound",
    "You: {score}\tComputer: {rival}",
    "Player\tTime\tBot|{score}\t{seconds}\t{rival}",
    "Last word: {last} pts|Total score: {score}",
    "Word score: {last}\tScore: {score}",
    "Round score: {score}\tBest score: 340",
    "Words found this round: {words}|Time remaining: {seconds} seconds",
    "{left} words remaining",
    "{tries} left\t{score} pts",
    "Score: {score} / 1250\tElapsed: {elapsed}",
    "Your words ({words})\t{score} points",
    "{score}/9000\t{clock}",
    "You found {words} out of 300 possible words",
    "Total points: {score}|Correct: {words}   Wrong: {misses}",
    "Timer: {seconds}|Games played: 12, High Score: 450|Current score: {score}",
]
BUTTONS = [
    ("Submit", "Clear"),
    ("SUBMIT WORD", "CLEAR"),
    ("Enter", "Reset"),
    ("OK", "Cancel"),
    ("Check", "Erase"),
    ("Valider", "Effacer"),
    ("Prüfen", "Löschen"),
    ("Enviar", "Borrar"),
    ("Skicka", "Rensa"),
    ("Conferma", "Cancella"),
]


def wording_frame(screen, wording, size, values, drop=0, anchor="mm"):
    texts = []
    for row, line in enumerate(wording.format(**values).split("|")):
        cells = line.split("\t")
        for column, cell in enumerate(cells):
            x = 1000 * (column + 0.5 * (anchor == "mm")) / len(cells) + 30 * (anchor == "lm")
            texts.append((cell, x, 180 + drop + 1.6 * size * row, size, anchor))
    return screen.draw(texts=texts)


def as_video(frame):
    blurred = cv2.GaussianBlur(frame, (0, 0), frame.shape[1] / 1200)
    return cv2.imdecode(cv2.imencode(".jpg", blurred, [cv2.IMWRITE_JPEG_QUALITY, 70])[1], cv2.IMREAD_COLOR)


def confetti(frame, before, rng):
    unit = frame.shape[1] / 1000
    for _ in range(40):
        centre = round(rng.uniform(50, 950) * unit), round(rng.uniform(150, 380) * unit)
        colour = [rng.randint(0, 255) for _ in range(3)]
        cv2.circle(frame, centre, round(rng.uniform(4, 16) * unit), colour, cv2.FILLED, cv2.LINE_AA)


def toast(frame, before, rng):
    """A box whose edge may fall in the middle of a number."""
    changed = np.flatnonzero((frame != before).any(axis=(0, 2)))
    edge = rng.choice(changed) if len(changed) else 0
    frame[: frame.shape[1] * 2 // 5, rng.choice([np.s_[edge:], np.s_[:edge]])] = (60, 150, 40)


def flying_points(frame, before, rng):
    rows, columns = np.nonzero((frame != before).any(axis=2))
    if len(rows):
        index, unit = rng.randrange(len(rows)), frame.shape[1] / 1000
        at = (
            round(columns[index] + rng.uniform(-60, 20) * unit),
            round(rows[index] + rng.uniform(0, 30) * unit),
        )
        text, colour = f"+{rng.randint(1, 11)}", rng.choice([(60, 220, 60), (255, 255, 255), (0, 200, 255)])
        cv2.putText(frame, text, at, cv2.FONT_HERSHEY_SIMPLEX, 1.2 * unit, colour, 2, cv2.LINE_AA)


def cross_fade(frame, before, rng):
    share = rng.uniform(0.5, 0.8)
    cv2.addWeighted(frame, share, before, 1 - share, 0, frame)


DISTURBANCES = confetti, toast, flying_points, cross_fade
FRAME_S = 0.4


def wording_round(screen, wording, rng, frames):
    """Each frame, with its score, count of words and seconds left. Half way, the page pushes them down."""
    score = words = last = rival = misses = 0
    size, anchor, before = rng.choice([26, 30, 34]), rng.choice(["mm", "lm"]), None
    for index in range(frames):
        elapsed = int(index * FRAME_S)
        seconds = 123 - elapsed
        values = {"score": score, "words": words, "left": 300 - words, "last": last, "rival": rival}
        values |= {
            "misses": misses,
            "tries": 40 - misses,
            "seconds": seconds,
            "clock": f"{seconds // 60}:{seconds % 60:02}",
        }
        values["elapsed"] = f"0:{elapsed:02}"
        plain = wording_frame(screen, wording, size, values, 77 * (index >= frames // 6 * 3), anchor)
        frame, is_disturbed = plain.copy(), index % 3 == 2
        if is_disturbed:
            rng.choice(DISTURBANCES)(frame, before, rng)
        fields = {"score": score, "words|left": words, "seconds|clock": seconds}
        shown = [value if re.search(f"{{({names})", wording) else None for names, value in fields.items()]
        yield as_video(frame) if index else frame, shown, is_disturbed
        found, last, before = rng.choice([0, 1, 1, 2, 5]), rng.choice([1, 2, 5, 11, 40]), plain
        score, words, misses = score + found * last, words + found, misses + (not found)
        rival += rng.choice([0, 3, 8])


def read_round(screen, wording, rng, frames):
    """A verdict on each number of each frame, and whether that frame was disturbed."""
    reader = HudReader(screen.reading.layout)
    for index, (frame, shown, is_disturbed) in enumerate(wording_round(screen, wording, rng, frames)):
        hud = reader.read(frame, at_s=index * FRAME_S)
        values = hud.score and hud.score.value, hud.words and hud.words.value, hud.seconds_left
        for read, truth in zip(values, shown, strict=True):
            if (read, truth) != (None, None):
                yield verdict(read, truth), is_disturbed


def random_screen(rng):
    return Screen("none", rng.choice(FONTS), rng.choice([618, 720, 1080]), *rng.choice(COLOURS))


def measure_wordings(seeds, frames):
    totals = {False: Counter(), True: Counter()}
    for wording in WORDINGS:
        tally = Counter()
        for seed in seeds:
            rng = random.Random(f"{wording} {seed}")
            for kind, is_disturbed in read_round(random_screen(rng), wording, rng, frames):
                tally[kind] += 1
                totals[is_disturbed][kind] += 1
        print(f"{' '.join(wording.split()):<76}{describe(tally)}")
    print(f"Clear frames: {describe(totals[False])}\nDisturbed frames: {describe(totals[True])}")


def measure_buttons(rounds):
    for style in ("filled", "outlined", "greyed", "bare"):
        rng, tally = random.Random(style), Counter()
        for labels in BUTTONS * rounds:
            screen = random_screen(rng)
            found = find_word_buttons(button_frame(screen, labels, style), screen.reading.layout)
            for button, (x, _) in zip((found.submit, found.clear), BUTTON_CENTRES, strict=True):
                tally[verdict(button and abs(button.centre[0] * 1000 / screen.width - x) < 40, True)] += 1
        print(f"Buttons, {style}: {describe(tally)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="of each wording")
    parser.add_argument("--frames", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    arguments = parser.parse_args()
    measure_wordings(range(arguments.seed, arguments.seed + arguments.rounds), arguments.frames)
    measure_buttons(arguments.rounds)


if __name__ == "__main__":
    main()
