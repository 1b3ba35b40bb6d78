"""All that one invented game has different from another, and how a seed chooses it."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from bot.board.grid import Board
from bot.games.controls import ButtonName, Entry
from bot.mock.apps.timeline import Seconds
from bot.mock.apps.word_game import GameOptions, Share

Rows = Annotated[float, Meta(ge=0, le=3)]
Letters = Annotated[int, Meta(ge=1, le=25)]

TICK = "✓"
"""As `submit_label`, a drawn tick with no text."""

_BUTTON_LABELS = (
    ("Submit", "Clear"), ("SUBMIT", "CLEAR"), ("Enter", "Reset"), (TICK, "Clear"),
    ("Valider", "Effacer"), ("Enviar", "Borrar"), ("Senden", "Löschen"),
)  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits(GameOptions):
    """The defaults are a plain swipe game with Boggle's points, a labelled score and a clock."""

    seconds: float | None = 60
    rounds: int = 1
    side: Annotated[int, Meta(ge=3, le=8)] = 4
    board: Board | None = None
    """For every round. By default each has its own roll of `side` × `side` dice."""
    language: str = "en"

    scoring: str = "boggle"
    """A key of `own_rules.SCORINGS`."""
    prints_values: bool = False
    """Only where the scoring goes by letter values."""
    min_length: Letters = 3
    max_length: Letters = 25
    word_list: Literal["all", "likely", "share", "no plurals"] = "all"
    word_share: Share = 0.7
    words: Collection[str] | None = None
    """In place of the bundled list, from which `word_list` chooses."""
    lacks: Collection[str] = ()
    ends_when_all_found: bool = False
    used_tiles: Literal["stay", "replaced", "fall", "fall and refill"] = "stay"
    change_s: Seconds = 0.4
    """How long used tiles take to vanish and others to settle. A touch on a moving tile does nothing."""

    theme: str = "ocean"
    """A key of `INVENTED_THEMES`."""
    score_display: Literal["labelled", "bare", "sentence", "none"] = "labelled"
    counter: Literal["none", "plain", "total", "left"] = "none"
    """Of the words found; `total` adds how many there are, and `left` shows only how many remain."""
    display_below: bool = False
    lag_s: Seconds = 0
    lag_jitter_s: Seconds = 0
    """A word reaches the display after `lag_s` and up to this much more, and never out of turn."""
    points_per_s: float = 0
    """If set, the score counts up no faster than this."""
    popups: bool = False
    lights_tiles: bool = True
    """If not, nothing on the board shows a touch."""
    echoes_word: bool = True
    """The selected letters are spelt out above the board."""
    lists_words: bool = False
    """The last accepted words are listed at the bottom of the page."""
    instructions: bool = False
    """The page says how to play, above a smaller board."""
    tile_counts: bool = False
    """Each tile shows how many of the words still to find pass through it."""

    shifts: tuple[tuple[Seconds, Rows], ...] = ()
    """(seconds into the round, rows): from then on the board lies that far below its first place."""
    banner_rows: Rows = 0
    """A refused word brings up a banner, which pushes the board down by this much."""
    notification_s: Seconds = 0
    """A notification covers the top row for this long at the start of each round."""
    reacts: bool = True

    entry: Entry = Entry.SWIPE
    taps_too: bool = False
    """A swipe game that also takes taps and Submit."""
    submit_label: ButtonName = "Submit"
    clear_label: ButtonName = "Clear"
    has_clear: bool = True
    greys_buttons: bool = False
    """Until a word is begun."""
    keeps_refused: bool = False
    """A refused word stays selected until Clear."""
    far_tap_restarts: bool = False
    """A tap that can't go on with the word begins another, rather than doing nothing."""
    lock_s: Seconds = 0
    """Touches are ignored for this long after a word."""
    scrolls: bool = False
    """In a tap game, a vertical swipe scrolls the page."""
    pull_to_refresh: bool = False
    """As in Chrome, a long drag down from the page's top reloads it. A round that had begun is lost."""

    @property
    def takes_swipes(self) -> bool:
        return self.entry in (Entry.SWIPE, Entry.SWIPE_SUBMIT)

    @property
    def shows_submit(self) -> bool:
        return self.taps_too or self.entry in (Entry.SWIPE_SUBMIT, Entry.TAP_SUBMIT)

    @property
    def shows_clear(self) -> bool:
        return self.keeps_refused or (self.has_clear and self.shows_submit)


def deal_traits(seed: int, entry: Entry | None = None, any_controls: bool = False) -> Traits:
    """A seed's rules and looks are the same under all controls."""
    rng = random.Random(f"traits {seed}")
    side = rng.choice((4, 4, 5))
    shift_times_s = sorted(round(rng.uniform(3, 18), 1) for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 1, 2))))
    traits = Traits(
        seed=seed,
        side=side,
        scoring=rng.choice(
            ("boggle", "boggle", "hundreds", "tens", "length", "squares", "one", "letters", "by word")
        ),
        prints_values=rng.random() < 0.5,
        min_length=rng.choice((2, 3, 3, 3, 3, 4) if side == 4 else (3, 3, 4, 4, 5)),
        word_list=rng.choice(("all", "all", "likely", "share", "no plurals")),
        word_share=rng.choice((0.5, 0.7, 0.9)),
        ends_when_all_found=rng.random() < 0.4,
        theme=rng.choice(("ocean", "wood", "night", "paper", "slate", "lilac")),
        score_display=rng.choice(("labelled", "labelled", "labelled", "bare", "sentence", "none")),
        counter=rng.choice(("none", "plain", "total")),
        show_clock=rng.random() < 0.75,
        display_below=rng.random() < 0.25,
        lag_s=rng.choice((0, 0, 0, 0.1, 0.3, 0.6, 1.2)),
        lag_jitter_s=rng.choice((0, 0, 0, 0.2)),
        count_up_s=rng.choice((0, 0, 0, 0.3, 0.8)),
        popups=rng.random() < 0.3,
        shifts=tuple((at_s, rng.choice((0.3, 0.6, 1, 1.3))) for at_s in shift_times_s),
        banner_rows=rng.choice((0.25, 0.6, 1.2)) * (rng.random() < 0.08),
        notification_s=rng.choice((2, 4)) * (rng.random() < 0.12),
    )
    feedback_rng = random.Random(f"feedback {seed}")
    traits = replace(
        traits, echoes_word=feedback_rng.random() < 0.8, lists_words=feedback_rng.random() < 0.55
    )
    dealt = rng.choice((*Entry, Entry.SWIPE, Entry.TAP_SUBMIT))
    entry = Entry(entry or (dealt if any_controls else Entry.SWIPE))
    if entry is Entry.SWIPE and not any_controls:
        return traits
    submit_label, clear_label = rng.choice(_BUTTON_LABELS)
    return replace(
        traits,
        entry=entry,
        taps_too=rng.random() < 0.7 and entry is Entry.SWIPE,
        submit_label=submit_label,
        clear_label=clear_label,
        has_clear=rng.random() < 0.8,
        greys_buttons=rng.random() < 0.4,
        keeps_refused=rng.random() < 0.35 and entry is not Entry.SWIPE,
        far_tap_restarts=rng.random() < 0.4,
        lock_s=rng.choice((0, 0, 0, 0.2, 0.5)),
        scrolls=rng.random() < 0.35,
    )


_LEXICA = Traits(
    package="com.serwylo.lexica",
    seconds=180,
    scoring="lexica",
    max_length=9,
    ends_when_all_found=True,
    theme="cream",
    counter="total",
    display_below=True,
)
LEXICA_MODES = {
    "sprint": _LEXICA,
    "beginner": replace(_LEXICA, tile_counts=True),
    "letter-points": replace(_LEXICA, side=5, min_length=4, scoring="letters", prints_values=True),
    "marathon": replace(_LEXICA, side=6, min_length=5, seconds=1800),
}
