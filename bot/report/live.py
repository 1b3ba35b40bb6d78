"""Shows a round while it is played, on standard error."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from textwrap import TextWrapper
from typing import TextIO, cast

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

from bot.board.grid import Path
from bot.board.word import Word
from bot.games.rules import Rules
from bot.play.options import Progress
from bot.play.result import Ending, Outcome, RoundResult
from bot.report.boards import format_board, wants_colour
from bot.report.rounds import why_no_score
from bot.report.streams import TolerantStream
from bot.vision.reading import Reading

_BAR_WIDTH = 20
_RECENT_WORDS = 6
_WORD_WIDTH = 14
_RECENT_WIDTH = 36
# Yellow can't be read on a light terminal.
_STYLES = {
    Outcome.LANDED: "green",
    Outcome.DROPPED: "magenta",
    Outcome.REFUSED: "red",
    Outcome.UNCONFIRMED: "dim",
}


class LiveView:
    """On a terminal, the board with the word being played. Elsewhere, only the board and any notices."""

    def __init__(self) -> None:
        stream = cast(TextIO, TolerantStream(sys.stderr))
        self._colour = wants_colour(stream)
        self._console = Console(file=stream, markup=False, highlight=False, emoji=False)
        self._live: Live | None = None
        self._shown: Reading | Progress | Text = Text()
        self._progress: Progress | None = None

    def notify(self, message: str) -> None:
        # A terminal would break a line in the middle of a word. A log keeps each notice on one line.
        if self._console.is_terminal:
            wrapper = TextWrapper(self._console.width, break_long_words=False, break_on_hyphens=False)
            message = "\n".join(map(wrapper.fill, message.splitlines()))
        self._console.print(message, soft_wrap=True)

    def begin(self, reading: Reading, rules: Rules, name: str | None = None) -> None:
        """`name` is such as "Round 2 of 3"."""
        self._shown, self._progress = reading, None
        self.notify(
            f"{f'{name}: playing' if name else 'Playing'} {rules.profile.label} ({rules.language}), "
            f"words of {rules.min_length(reading.board)} or more letters."
        )
        if any(reading.likely_faces.values()):
            self.notify("Words through an uncertain letter (?) go last, unless the game confirms it.")
        if self._console.file.isatty():
            self._live = Live(
                console=self._console, get_renderable=self._draw, refresh_per_second=8, redirect_stdout=False
            )
            self._live.start()
        else:
            self.notify(format_board(reading.board, reading.unsure))

    def update(self, progress: Progress) -> None:
        self._shown = self._progress = progress

    def end(self, result: RoundResult) -> None:
        """Leaves the last words with their final outcomes, and the final score."""
        if self._live and result.ending is not Ending.DRY_RUN:
            by_text = {word.text: word for word in result.words}
            last = dict.fromkeys(made.word.text for made in reversed(result.gestures) if made.word)
            recent = [
                (by_text[text], result.outcomes[text])
                for text in reversed(last)
                if text in by_text and text in result.outcomes
            ]
            score = (
                f"No final score: {why_no_score(result)}"
                if result.awarded is None
                else f"Final score {result.awarded:,}"
            )
            reading = self._progress.reading if self._progress else result.reading
            self._shown = self._compose(reading, (), recent, [Text(score, "bold")])
        self.close()

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _draw(self) -> RenderableType:
        shown = self._shown
        if isinstance(shown, Text):
            return shown
        if isinstance(shown, Reading):
            return self._compose(shown, (), (), [])
        word, total = shown.word, shown.gestures_made + shown.gestures_left
        filled = _BAR_WIDTH * shown.gestures_made // max(1, total)
        score = "" if shown.score is None else f"  score {shown.score:,}"
        status = [
            Text(f"{word.text.upper()} +{word.score}" if word else "", "bold"),
            Text(
                f"[{'#' * filled:<{_BAR_WIDTH}}] {shown.gestures_made}/{total}{score}  "
                f"{max(0.0, shown.seconds_left):.0f} s left  {shown.dwell_ms:.0f} ms a tile"
            ),
        ]
        return self._compose(shown.reading, word.path if word else (), shown.recent, status)

    def _compose(
        self, reading: Reading, path: Path, recent: Sequence[tuple[Word, Outcome]], status: list[Text]
    ) -> Text:
        """The recent words stand beside the board, or under it where there is no room."""
        # Numbers would change the columns' widths with every word.
        board = format_board(reading.board, reading.unsure, path, self._colour, numbered=False)
        rows = list(Text.from_ansi(board).split())
        words = [
            Text.assemble(f"{word.text:<{_WORD_WIDTH}} {word.score:>+4}  ", (outcome, _STYLES[outcome]))
            for word, outcome in recent[-_RECENT_WORDS:]
        ]
        width = max(row.cell_len for row in rows) + 4
        if width + _RECENT_WIDTH <= self._console.width:
            pairs = zip_longest(rows, words, fillvalue=Text())
            rows = [Text.assemble(row, " " * (width - row.cell_len), word) for row, word in pairs]
        elif words:
            rows += [Text(), *words[-2:]]
        lines = [Text(), *rows, Text(), *status, Text()]
        return Text("\n", no_wrap=True, overflow="crop").join(lines)
