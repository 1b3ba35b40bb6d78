"""The options of a round, which `play` and `demo` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from bot.cli.options import Common, Html, Json, Mission, WordOptions, notify, option, positive
from bot.device.touch import TouchMethod
from bot.play.handicap import parse_handicap
from bot.play.options import PlayOptions
from bot.words.sought import read_mission

ROUNDS, TOUCH, _HANDICAP = "Rounds", "Touch", "Handicap"


@dataclass(frozen=True, kw_only=True)
class RoundOptions(WordOptions):
    mission: Mission = None
    common: Common = False
    seconds: Annotated[
        float | None,
        option(
            "--seconds",
            "N",
            "Play each round this long. Default: follow the game's clock.",
            ROUNDS,
            callback=positive,
        ),
    ] = None
    max_words: Annotated[
        int | None, option("--max-words", "N", "Play at most N words a round.", _HANDICAP, min=1)
    ] = None
    target_score: Annotated[
        str | None,
        option(
            "--target-score",
            "N|N%",
            "End each round close to N points, or to a share of the board's, as in 60%.",
            _HANDICAP,
        ),
    ] = None
    touch: Annotated[
        TouchMethod,
        option("--touch", None, "How touches are sent to the phone.", TOUCH, case_sensitive=False),
    ] = TouchMethod.AUTO
    dwell: Annotated[
        float | None,
        option(
            "--dwell",
            "MS",
            "Rest this long on each tile. Default: find the best pace.",
            TOUCH,
            callback=positive,
        ),
    ] = None
    open_loop: Annotated[
        bool,
        option(
            "--open-loop", None, "Ignore the game's score display; still stop when the board goes.", TOUCH
        ),
    ] = False
    record: Annotated[
        Path | None,
        option("--record", "DIR", "Save each round there, for `wordswipe replay`.", file_okay=False),
    ] = None
    verbose: Annotated[bool, option("--verbose", None, "Say why each decision was made.")] = False
    html: Html = None
    as_json: Json = False

    def for_play(self) -> PlayOptions:
        return PlayOptions(
            words=self.words,
            mission=read_mission(self.mission, None, notify),
            seconds=self.seconds,
            dwell_ms=self.dwell,
            touch=self.touch,
            open_loop=self.open_loop,
            record=self.record,
            handicap=parse_handicap(self.max_words, self.target_score, self.common, "--target-score"),
        )
