"""Reports the rounds of `play` and `demo` to every output. No output's failure costs another."""

import json
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from bot.errors import NoBoardError, StorageError
from bot.games.rules import Rules
from bot.pixels import Pixels
from bot.play.options import Listener, Progress
from bot.play.result import Ending, MissedRound, RoundResult
from bot.report.annotate import save_frame
from bot.report.boards import wants_colour
from bot.report.decision_log import log_decisions
from bot.report.history import History, PastRound
from bot.report.junit import junit_report
from bot.report.live import LiveView
from bot.report.outputs import RunFiles, is_stream
from bot.report.page import Page
from bot.report.round_page import build_round_page
from bot.report.rounds import format_round, missed_to_json, round_to_json
from bot.report.run_page import run_page, single_page
from bot.report.runs import RoundSummary, format_run, format_verdict
from bot.report.streams import TolerantStream
from bot.report.thresholds import Thresholds, failures_of
from bot.storage import write_atomically
from bot.vision.reading import Layout, Reading
from bot.vision.redaction import redact_final_frame

_NOTICES_KEPT = 30
_CRASHED_BEFORE = "The app crashed before this round began."


@dataclass(frozen=True, slots=True, kw_only=True)
class Reporting:
    """What is reported, and where. `rounds` is how many are expected, or None for an open-ended run."""

    files: RunFiles
    as_json: bool = False
    rounds: int | None = 1
    thresholds: Thresholds = field(default_factory=Thresholds)
    history: bool = False
    verbose: bool = False


class _LaterPage(NamedTuple):
    """The page of a round after the first. It is written again once there is a next page to link to."""

    file: Path
    summary: RoundSummary
    page: Page
    links: dict[str, Path]


class RunReporter(Listener):
    """Play inside `running()`. Files are brought up to date after each round, in case the run is killed."""

    def __init__(self, reporting: Reporting) -> None:
        self._wanted, self._files = reporting, reporting.files
        self._view = LiveView()
        self._stdout, self._colour = TolerantStream(sys.stdout), wants_colour(sys.stdout)
        self._signals = StopSignals()
        self._history = History(self.notify) if reporting.history else None
        self._rounds: list[RoundSummary] = []
        self._notices: deque[str] = deque(maxlen=_NOTICES_KEPT)
        self._title = ""
        self._first_page: Page | None = None
        self._last_page: _LaterPage | None = None
        self._crashes: tuple[str, ...] = ()
        self._unwritten: dict[Path, StorageError] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Ends the run's reports however play ends. A failed verdict or output then makes the exit code 1."""
        with self._signals, log_decisions(self._view.notify) if self._wanted.verbose else nullcontext():
            try:
                yield
                if not self._rounds:
                    missed = MissedRound("No round started before the time ran out.", 0, None)
                    self.round_missed(missed)
                    raise NoBoardError(
                        f"{missed.reason} Start one on the phone, or name a button with --press."
                    )
            except KeyboardInterrupt:
                self._finish(None)
                if not self._has_failed():
                    raise
            except Exception as error:
                self._finish(error)
                raise
            else:
                self._finish(None)
        if (failure := self._stdout.failure) and not isinstance(failure, BrokenPipeError):
            raise StorageError(f"Can't write to standard output: {failure.strerror}.")
        if self._unwritten:
            raise next(iter(self._unwritten.values()))
        if failure or self._has_failed():
            sys.exit(1)

    def notify(self, message: str) -> None:
        self._notices.append(message)
        self._view.notify(message)

    def round_began(self, reading: Reading, rules: Rules) -> None:
        self._title = rules.profile.label
        self._view.begin(reading, rules, self._round_name() if self._is_run() else None)

    def progressed(self, progress: Progress) -> None:
        self._view.update(progress)

    def round_abandoned(self) -> None:
        self._view.close()

    def round_ended(self, result: RoundResult) -> None:
        with self._signals.deferred():
            self._view.end(result)
            number, name = len(self._rounds) + 1, self._round_name() if self._is_run() else "Round"
            failures = *self._crashes, *failures_of(result, self._wanted.thresholds)
            summary = RoundSummary.of(result, number, failures, has_threshold=bool(self._wanted.thresholds))
            summary = replace(summary, page=self._write_page(result, summary))
            self._add_to_history(result)
            summary = self._keep(
                summary, format_round(result, name=name), result.last_pixels, result.reading.layout
            )
            self._show(summary, format_round(result, self._colour, name), round_to_json(result))
        if self._stdout.failure and not self._files:
            raise self._stdout.failure  # As after `| head -1`: nobody is left to play for.

    def crashed_between_rounds(self) -> None:
        self._crashes = (_CRASHED_BEFORE,)

    def round_missed(self, missed: MissedRound) -> None:
        with self._signals.deferred():
            text = f"{self._round_name() if self._is_run() else 'The round'} never started."
            summary = RoundSummary(
                number=len(self._rounds) + 1, seconds=missed.seconds, failures=(*self._crashes, missed.reason)
            )
            summary = self._keep(summary, text, missed.last_pixels)
            self._show(summary, text if self._is_run() else "", missed_to_json(missed))

    def _is_run(self) -> bool:
        return self._wanted.rounds != 1

    def _round_name(self) -> str:
        return f"Round {len(self._rounds) + 1}" + (
            f" of {self._wanted.rounds}" if self._wanted.rounds else ""
        )

    def _has_failed(self) -> bool:
        return any(each.failures for each in self._rounds)

    def _write_page(self, result: RoundResult, summary: RoundSummary) -> Path | None:
        number, game = summary.number, self._title or result.game
        if not (self._files.html and (file := self._files.page(number))):
            return None
        page = build_round_page(f"Round {number}: {game}" if self._is_run() else f"A round of {game}", result)
        if number == 1:
            self._first_page = page  # It is written with the run's verdict.
            return file
        previous = self._last_page
        links = {"All rounds": self._files.html} | ({"Previous round": previous.file} if previous else {})
        current = _LaterPage(file, summary, page, links)
        if not self._write_later_page(current):
            return None
        if previous:
            self._write_later_page(previous._replace(links=previous.links | {"Next round": file}))
        self._last_page = current
        return file

    def _write_later_page(self, later: _LaterPage) -> bool:
        with self._writing(later.file):
            write_atomically(later.file, single_page(later.summary, later.page, later.links).encode())
            return True
        return False

    def _add_to_history(self, result: RoundResult) -> None:
        if self._history and result.gestures:
            try:
                self._history.append(PastRound.of(result))
            except StorageError as error:
                self.notify(f"{error} This round is not in the history.")

    def _keep(
        self, summary: RoundSummary, text: str, pixels: Pixels | None, layout: Layout | None = None
    ) -> RoundSummary:
        if summary.failures and pixels is not None:
            file = self._files.last_frame(summary.number)
            with self._writing(file):
                save_frame(redact_final_frame(pixels, layout), file)
                summary = replace(summary, last_frame=file)
        if self._files.junit:
            summary = replace(summary, log="\n".join([*self._notices, text]))
        self._notices.clear()
        self._crashes = ()
        self._rounds.append(summary)
        self._write_run_files(final=False)
        return summary

    def _show(self, summary: RoundSummary, text: str, table: dict[str, Any]) -> None:
        if self._wanted.as_json:
            frame = summary.last_frame and str(summary.last_frame)
            added = {"round": summary.number, "failures": summary.failures, "last_frame": frame}
            self._stdout.write(json.dumps(table | added) + "\n")
        elif text:
            self._stdout.write(f"{text}\n")
        if summary.last_frame:
            self._view.notify(f"Kept the last frame as {summary.last_frame}.")
        if self._is_run() and not self._wanted.as_json:
            self._stdout.write("\n")

    def _write_run_files(self, final: bool) -> list[Path]:
        written = []
        if (junit := self._files.junit) and (final or not is_stream(junit)):
            with self._writing(junit):
                write_atomically(junit, junit_report(self._rounds, junit.stem))
                written.append(junit)
        if (html := self._files.html) and (final or not is_stream(html)):
            if self._first_page and not self._is_run():
                page = single_page(self._rounds[0], self._first_page)
            else:
                page = run_page(self._rounds, self._first_page, html.parent)
            with self._writing(html):
                write_atomically(html, page.encode())
                written.append(html)
        return written

    @contextmanager
    def _writing(self, file: Path) -> Iterator[None]:
        try:
            yield
            self._unwritten.pop(file, None)
        except StorageError as error:
            if file not in self._unwritten:
                self._view.notify(str(error))
            self._unwritten[file] = error

    def _finish(self, error: Exception | None) -> None:
        with self._signals.deferred():
            if self._crashes:
                self.round_missed(MissedRound("The run ended there.", 0, None))
            self._view.close()
            self._note_end(error)
            written = self._write_run_files(final=True)
            texts = []
            if self._is_run() and any(each.ending not in (None, Ending.DRY_RUN) for each in self._rounds):
                texts.append(format_run(self._rounds, self._colour and not self._wanted.as_json))
            if self._wanted.thresholds or (error is None and self._has_failed()):
                texts.append(format_verdict(self._rounds))
            if texts and self._wanted.as_json:
                self._view.notify("\n\n".join(texts))
            elif texts:
                self._stdout.write("\n\n".join(texts) + "\n")
            for file in written:
                self._view.notify(f"Wrote {file}.")

    def _note_end(self, error: Exception | None) -> None:
        """Gives an error to the round that it ended or kept from starting, so that no report shows a pass."""
        last = self._rounds[-1] if self._rounds else None
        if error is None or error is self._stdout.failure:
            if not last:
                has_threshold = bool(self._wanted.thresholds)
                self._rounds.append(
                    RoundSummary(number=1, seconds=0, failures=(), has_threshold=has_threshold)
                )
        elif last and (last.ending in (None, Ending.FAILED) or len(self._rounds) == self._wanted.rounds):
            if str(error) not in last.failures:
                self._rounds[-1] = replace(last, failures=(*last.failures, str(error)))
        else:
            self._rounds.append(RoundSummary(number=len(self._rounds) + 1, seconds=0, failures=(str(error),)))


class StopSignals:
    """Treats a request to end like Ctrl-C, and lets no second one cut short the lifting of the finger.

    Every step of that clean-up has a time-out of its own.
    """

    def __init__(self) -> None:
        self._earlier: dict[signal.Signals, Any] = {}
        self._deferring = self._pending = False

    def __enter__(self) -> Self:
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
        for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
            # Under nohup a hang-up is ignored on purpose.
            if number.name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:
                self._earlier[number] = signal.signal(number, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """One signal waits until the block is over. A second does not, since a write may be blocked."""
        self._deferring = True
        try:
            yield
        finally:
            self._deferring = False
        if self._pending:
            self._stop()

    def _on_signal(self, *_: object) -> None:
        if self._deferring and not self._pending:
            self._pending = True
        else:
            self._stop()

    def _stop(self) -> None:
        self._pending = False
        for number in self._earlier:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt
