"""Drawn buttons."""

import cv2

BUTTON_CENTRES = (680, 1600), (300, 1600)


def button_frame(screen, labels, style, size=36):
    """`style` is "filled", "outlined", "greyed" or "bare"."""
    unit = screen.width / 1000
    frame = screen.draw(
        texts=[(label, x, y, size, "mm") for label, (x, y) in zip(labels, BUTTON_CENTRES, strict=False)]
    )
    paper = frame[-1, 0].tolist()
    ink = [255 * (sum(paper) < 380)] * 3
    for x, y in BUTTON_CENTRES[: len(labels)]:
        left, top, right, bottom = (round(edge * unit) for edge in (x - 165, y - 50, x + 165, y + 50))
        face = frame[top:bottom, left:right]
        if style == "outlined":
            cv2.rectangle(frame, (left, top), (right, bottom), ink, 1)
        elif style == "filled":
            face[:] = 255 - face
        elif style == "greyed":
            face[:] = face * 0.25 + 0.75 * (0.85 * frame[-1, 0] + 0.15 * ink[0])
    return frame
