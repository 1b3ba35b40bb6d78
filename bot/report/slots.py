"""A wheel's answer slots, for the terminal, for drawing and as JSON."""

from typing import Any, NamedTuple

from bot.board.slot import find_crossings
from bot.planning.slot_answers import SlotSolution
from bot.text import capitals, counted
from bot.words.languages import written


class SlotBox(NamedTuple):
    """One box of a filled crossword. `x` and `y` are in distances between neighbours.

    `letter` is revealed in the image, or else proposed by the fill, or empty.
    `words` are those of the slots through the box, and `is_confident` holds if all of those slots are.
    """

    x: float
    y: float
    letter: str
    is_revealed: bool
    words: tuple[str, ...]
    is_confident: bool


def list_slot_boxes(solution: SlotSolution) -> list[SlotBox]:
    """Return each box once, also where two slots cross."""
    pitch_px = solution.answers[0].slot.pitch_px
    boxes: dict[tuple[int, int], SlotBox] = {}
    for answer in solution.answers:
        for index, (x, y) in enumerate(answer.slot.centres):
            revealed = answer.slot.letters[index]
            proposed = capitals(answer.spelling[index], solution.rules.language) if answer.spelling else ""
            box = boxes.get((x, y), SlotBox(x / pitch_px, y / pitch_px, "", bool(revealed), (), True))
            boxes[x, y] = box._replace(
                letter=revealed or box.letter or proposed,
                words=(*box.words, answer.word) if answer.word else box.words,
                is_confident=box.is_confident and answer.slot.is_confident,
            )
    return list(boxes.values())


def format_slot_summary(solution: SlotSolution) -> str:
    """Return a sentence with the pattern of each open slot, longest first."""
    slots = [answer.slot for answer in solution.answers]
    open_slots = sorted((slot for slot in slots if not slot.is_filled), key=lambda slot: -slot.length)
    summary = f"{len(open_slots)} of {counted(len(slots), 'slot')} open"
    if open_slots:
        summary += f": {' '.join(slot.pattern for slot in open_slots)}"
    if uncertain_count := sum(not slot.is_confident for slot in slots):
        summary += f"\n{counted(uncertain_count, 'slot')} may be misread, so no word is marked as a bonus."
    return summary


def slots_to_json(solution: SlotSolution) -> list[dict[str, Any]]:
    crossings = find_crossings([answer.slot for answer in solution.answers])
    return [
        {
            "length": answer.slot.length,
            "pattern": answer.pattern,
            "direction": "down" if answer.slot.is_down else "across",
            "filled": answer.slot.is_filled,
            "word": answer.word,
            "candidates": [written(text) for text in answer.candidates],
            "crosses": [
                {"at": box_index, "slot": other_slot_index, "slot_at": other_box_index}
                for box_index, other_slot_index, other_box_index in slot_crossings
            ],
            "centres": answer.slot.centres,
            "unsure": not answer.slot.is_confident,
        }
        for answer, slot_crossings in zip(solution.answers, crossings, strict=True)
    ]
