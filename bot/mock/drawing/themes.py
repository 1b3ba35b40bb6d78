"""The colours and shapes of the mock's games. None copies a real game."""

from dataclasses import dataclass

Colour = tuple[int, int, int]
"""Red, green and blue."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    """`fill` is a tile's share of its cell; `corner`, `letter` and `value_at` are shares of a tile."""

    backdrop: tuple[Colour, Colour]
    bar: Colour
    text: Colour = WHITE
    tile: Colour
    edge: Colour
    ink: Colour
    lit: Colour
    trail: Colour
    fill: float = 0.88
    corner: float = 0.12
    letter: float = 0.6
    value_at: tuple[float, float] = (0.82, 0.16)


THEMES = {
    "ocean": Theme(
        backdrop=((18, 110, 130), (10, 58, 92)), bar=(8, 48, 70), tile=(244, 244, 238), edge=(186, 192, 194),
        ink=(34, 38, 46), lit=(255, 176, 48), trail=(240, 80, 50),
    ),
    "wood": Theme(
        backdrop=((112, 72, 46), (70, 42, 28)), bar=(52, 32, 22), tile=(236, 202, 146), edge=(184, 142, 86),
        ink=(40, 24, 12), lit=(150, 226, 130), trail=WHITE, fill=0.84, corner=0.18, letter=0.66,
    ),
    "night": Theme(
        backdrop=((22, 20, 36), (10, 10, 18)), bar=(38, 34, 62), tile=(62, 66, 108), edge=(42, 44, 78),
        ink=(240, 240, 250), lit=(196, 60, 140), trail=(90, 226, 240), fill=0.92, corner=0.22, letter=0.56,
    ),
    "paper": Theme(
        backdrop=((226, 230, 224), (212, 218, 212)), bar=(250, 250, 246), text=(30, 36, 34), tile=WHITE,
        edge=(120, 126, 124), ink=(16, 16, 16), lit=(255, 240, 90), trail=(50, 110, 230), fill=1, corner=0,
    ),
}  # fmt: skip
DEFAULT_THEME = "ocean"

INVENTED_THEMES = THEMES | {
    "slate": Theme(  # Low in contrast, like a board behind a dialog.
        backdrop=((40, 44, 52), (40, 44, 52)), bar=(50, 55, 64), text=(128, 138, 150), tile=(62, 68, 78),
        edge=(72, 79, 90), ink=(134, 144, 156), lit=(78, 98, 116), trail=(100, 126, 146), letter=0.5,
    ),
    "lilac": Theme(
        backdrop=((250, 249, 253), (244, 242, 250)), bar=(234, 230, 246), text=(60, 50, 96),
        tile=(226, 218, 248), edge=(226, 218, 248), ink=(72, 36, 140), lit=(176, 150, 244),
        trail=(110, 70, 220), fill=0.84, corner=0.5, letter=0.5, value_at=(0.76, 0.26),
    ),
    "cream": Theme(
        backdrop=((222, 164, 84), (222, 164, 84)), bar=(160, 106, 40), tile=(252, 246, 224),
        edge=(190, 180, 150), ink=(52, 50, 48), lit=(255, 226, 110), trail=(200, 90, 40), fill=1, corner=0,
        letter=0.56, value_at=(0.85, 0.86),
    ),
    "charcoal": Theme(
        backdrop=((222, 164, 84), (222, 164, 84)), bar=(160, 106, 40), tile=(58, 58, 60), edge=(24, 24, 26),
        ink=(250, 244, 222), lit=(140, 104, 40), trail=(255, 210, 110), fill=1, corner=0, letter=0.56,
        value_at=(0.85, 0.86),
    ),
}  # fmt: skip
