"""`wordswipe play`: plays on a phone, on an emulator or in a window."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from bot.allocator import return_freed_frames
from bot.cli.options import DeviceOptions, RuleOptions, option, positive
from bot.cli.round_options import ROUNDS, TOUCH, RoundOptions
from bot.cli.settings import options_for
from bot.errors import UsageError
from bot.games.controls import BACK, Controls
from bot.play.handicap import NUMBER, read_share
from bot.play.options import WAIT_S, PlayOptions
from bot.play.session import Session
from bot.play.storage.last_recording import store_record_directory
from bot.play.storage.learned_state import LearnedStateStore
from bot.report.outputs import RunFiles
from bot.report.run_reporter import Reporting, RunReporter
from bot.report.thresholds import Thresholds
from bot.text import decode_argument, excerpt

_VERDICT = "Verdict, for CI"
_LONGEST_BUTTON_NAME = 100
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}
# These are in use before any game is recognised.
_FOR_THE_RUN = (
    *("window", "serial", "display", "touch", "dry_run", "rounds", "total_time", "launch"),
    *("junit", "min_share", "fail_on_refused", "html", "record", "verbose", "as_json"),
)


def _button(name: str | None) -> str | None:
    if name is None:
        return None
    name = decode_argument(name).strip()
    if not 0 < len(name) <= _LONGEST_BUTTON_NAME or not name.isprintable():
        raise typer.BadParameter(
            f"give the button's text, on one line of up to {_LONGEST_BUTTON_NAME} characters, or its X,Y."
        )
    if place := re.fullmatch(rf"(-?){NUMBER}\s*,\s*(-?){NUMBER}", name):
        if place[1] or place[3]:
            raise typer.BadParameter("X and Y count from the screen's top left, so neither is negative.")
        return f"{place[2]},{place[4]}"
    return name


def _buttons(names: list[str] | None) -> list[str | None]:
    return [_button(name) for name in names or ()]


def _package(name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", name, re.ASCII):
        raise typer.BadParameter(
            "it takes a package, such as com.serwylo.lexica. `adb shell pm list packages -3` lists them."
        )
    return name


def _read_duration_s(text: str) -> float:
    found = re.fullmatch(rf"{NUMBER}\s*([a-z]*)", text.strip().lower())
    if not found or found[2] not in _SECONDS_IN or not float(found[1]):
        raise UsageError(f"--total-time takes a time, as in 90s, 45m or 8h, not {excerpt(text)}.")
    return float(found[1]) * _SECONDS_IN[found[2]]


@dataclass(frozen=True, kw_only=True)
class Options(DeviceOptions, RoundOptions, RuleOptions):
    rounds: Annotated[
        int | None,
        option(
            "--rounds",
            "N",
            "Play N boards; 0 plays until stopped. Default: 1, or 0 with --total-time.",
            ROUNDS,
            min=0,
        ),
    ] = None
    total_time: Annotated[
        str | None, option("--total-time", "TIME", "Play rounds for this long, as in 90s, 45m or 8h.", ROUNDS)
    ] = None
    wait: Annotated[
        float, option("--wait", "SECONDS", "How long to wait for each board.", ROUNDS, callback=positive)
    ] = WAIT_S
    press: Annotated[
        list[str] | None,
        option(
            "--press",
            "TEXT",
            f"A button to press after a round, or when no board shows. Repeatable; '{BACK}' is Back.",
            ROUNDS,
            callback=_buttons,
        ),
    ] = None
    launch: Annotated[
        str | None,
        option("--launch", "PACKAGE", "Start this app, and again after a crash.", ROUNDS, callback=_package),
    ] = None
    submit: Annotated[
        str | None,
        option(
            "--submit",
            "TEXT|X,Y",
            "The button that enters a word. Default: look for one.",
            TOUCH,
            callback=_button,
        ),
    ] = None
    clear: Annotated[
        str | None,
        option(
            "--clear",
            "TEXT|X,Y",
            "The button that drops a refused word. Default: look for one.",
            TOUCH,
            callback=_button,
        ),
    ] = None
    dry_run: Annotated[
        bool, option("--dry-run", None, "Read the board and show its best words, but touch nothing.", TOUCH)
    ] = False
    junit: Annotated[
        Path | None,
        option(
            "--junit", "FILE", "Write a JUnit report, with a case for each round.", _VERDICT, dir_okay=False
        ),
    ] = None
    min_share: Annotated[
        str | None,
        option(
            "--min-share",
            "N%",
            "Exit with 1 if a round is awarded less than this share of its points.",
            _VERDICT,
        ),
    ] = None
    fail_on_refused: Annotated[
        bool,
        option(
            "--fail-on-refused",
            None,
            "Exit with 1 if the game refuses a word. Use it with the game's own --words.",
            _VERDICT,
        ),
    ] = False

    def for_play(self) -> PlayOptions:
        return replace(
            super().for_play(),
            choices=self.choices,
            dry_run=self.dry_run,
            rounds=1 if self.rounds is None and self.total_time is None else self.rounds or None,
            total_s=None if self.total_time is None else _read_duration_s(self.total_time),
            wait_s=self.wait,
            controls=Controls(submit=self.submit, clear=self.clear),
            press=tuple(self.press or ()),
            launch=self.launch,
            is_judged=self.min_share is not None or self.fail_on_refused,
        )


def play(context: typer.Context, given: Options) -> None:
    """Waits for a board, then plays its words."""
    share = None if given.min_share is None else read_share("--min-share", given.min_share)
    thresholds = Thresholds(share, given.fail_on_refused)
    if thresholds and (given.open_loop or given.dry_run):
        blind = "--dry-run" if given.dry_run else "--open-loop"
        raise UsageError(f"With {blind} no score is read, so no threshold can be judged. Drop one of them.")
    wishes, files = given.for_play(), RunFiles(given.html, given.junit, given.record)
    files.check([*(given.mission or ()), given.game, given.words], wishes.rounds)
    reporter = RunReporter(
        Reporting(
            files=files,
            as_json=given.as_json,
            rounds=wishes.rounds,
            thresholds=thresholds,
            history=True,
            verbose=given.verbose,
        )
    )

    @cache
    def for_game(name: str) -> PlayOptions:
        own = options_for(context, Options, name)
        if late := [each for each in _FOR_THE_RUN if getattr(own, each) != getattr(given, each)]:
            flags = ", ".join(each.removeprefix("as_").replace("_", "-") for each in late)
            reporter.notify(f"These settings for {name} apply only with --game {name}: {flags}.")
        return replace(own, **{each: getattr(given, each) for each in late}).for_play()

    if given.record:
        store_record_directory(given.record, reporter.notify)
    return_freed_frames()
    with reporter.running():
        session = Session(wishes, reporter, LearnedStateStore(reporter.notify), for_game=for_game)
        session.play(given.connect(reporter.notify))
