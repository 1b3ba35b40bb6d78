"""`wordswipe solve`: ranks the words on a board, finds listed ones, or coaches a person who plays it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Annotated

import typer

from bot.answers.picking import Asked
from bot.answers.pictures import copied_picture
from bot.answers.printing import annotate_answer, print_answers, write_page
from bot.answers.solving import Request, Solved, as_word_search, solve_board
from bot.answers.sources import Source, game_of, open_source, picture_sources, separate_sources
from bot.cli.options import (
    Common,
    DeviceOptions,
    Html,
    Json,
    Mission,
    PictureOptions,
    RuleOptions,
    notify,
    option,
)
from bot.cli.settings import options_for
from bot.errors import BoardError, NoBoardError, PictureError, StorageError, UsageError
from bot.games.catalogue import Catalogue
from bot.report.outputs import refuse_overwriting
from bot.text import Notify, decode_argument
from bot.words.ordering import SortOrder
from bot.words.selection import parse_selection
from bot.words.sought import read_found, read_mission

_WAIT_S = 60
_COACH = "Coach"
_SOURCES = "Pictures, JSON or text files, - for standard input, or letters: PERS LATG SINE TERS."


@dataclass(frozen=True, kw_only=True)
class Options(DeviceOptions, PictureOptions, RuleOptions):
    source: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE", show_default=False, help=_SOURCES)
    ] = None
    clipboard: Annotated[bool, option("--clipboard", None, "Read the picture that was copied.")] = False
    mission: Mission = None
    top: Annotated[
        int | None,
        option(
            "--top", "N", "List only the N best; 0 lists all. Default: what fits a terminal, else all.", min=0
        ),
    ] = None
    common: Common = False
    pattern: Annotated[
        str | None,
        option("--pattern", "PATTERN", "List only matches, as in 'p?a?e': ? or . is a letter, * is any run."),
    ] = None
    length: Annotated[
        str | None, option("--length", "N|N-M", "List only words of this length, as in 5 or 5-7.")
    ] = None
    sort: Annotated[
        SortOrder | None,
        option(
            "--sort",
            "ORDER",
            "score, length, alpha, or family: groups that share a path. Default: best first.",
            case_sensitive=False,
        ),
    ] = None
    phone: Annotated[
        bool, option("--phone", None, "Read the board from the phone, touching nothing.", _COACH)
    ] = False
    watch: Annotated[
        bool,
        option("--watch", None, "Answer each new board on the phone or in the window, until Ctrl-C.", _COACH),
    ] = False
    wait: Annotated[
        float | None,
        option(
            "--wait",
            "SECONDS",
            f"How long to wait for each board. Default: {_WAIT_S}, or with --watch no limit.",
            _COACH,
            min=0.1,
            max=1e6,
        ),
    ] = None
    hint: Annotated[bool, option("--hint", None, "Show only where a good everyday word starts.", _COACH)] = (
        False
    )
    step: Annotated[
        int | None,
        option(
            "--step",
            "N",
            "Give the Nth hint: 2 adds the word's length, and each further one a tile.",
            _COACH,
            min=1,
        ),
    ] = None
    found: Annotated[
        list[str] | None,
        option(
            "--found",
            "WORDS|FILE",
            "Score your own words, as in cat,dog or in a file, and list those that you missed.",
            _COACH,
        ),
    ] = None
    html: Html = None
    as_json: Json = False

    def request(self) -> Request:
        step = self.step or (1 if self.hint else None)
        if self.html and step:
            raise UsageError("The page of --html shows every answer, which --hint would hide. Leave one out.")
        mission = read_mission(self.mission, self.language, notify)
        found = read_found(self.found, self.language, notify) if self.found else None
        pattern = self.pattern and decode_argument(self.pattern)
        return Request(
            choices=self.choices,
            words=self.words,
            mission=mission,
            common=self.common,
            found=found,
            step=step,
            top=self.top,
            html=self.html,
            as_json=self.as_json,
            selection=parse_selection(pattern, self.length, self.sort),
        )


def solve(context: typer.Context, given: Options) -> None:
    """Where tiles fall, list the moves in order."""
    if not (given.source or given.clipboard or given.phone or given.watch or given.window is not None):
        raise UsageError(
            "Give a SOURCE: a picture, a file, or letters such as PERS LATG SINE TERS. "
            "Or use --clipboard, --phone or --window."
        )
    # A SOURCE wins over a setting that asks for another, as a flag would.
    for name in ("clipboard", "phone", "watch", "window"):
        if given.source and getattr(context.get_parameter_source(name), "name", "") == "COMMANDLINE":
            raise UsageError(f"--{name} says where the board is. Leave out either it or SOURCE.")
    sources = separate_sources(given.source) if given.source else []
    if len(sources) > 1 or (given.watch and not sources):
        for flag, value in {"--fix": given.fix, "--annotate": given.annotate, "--found": given.found}.items():
            if value:
                raise UsageError(f"{flag} applies to one board. Name just one, or leave it out.")
    run = _Run(context, given)
    if len(sources) > 1:
        succeeded = sum(run.answer_file(name) for (name,) in sources) == len(sources)
    elif sources:
        succeeded = run.answer(run.open(sources[0]))
    elif given.clipboard:
        succeeded = run.answer(run.open_clipboard())
    else:
        succeeded = run.answer_device(given.watch, given.wait or (inf if given.watch else _WAIT_S))
    if not succeeded:
        raise typer.Exit(1)


class _Run:
    """The boards of one command. Each `answer` method returns whether it succeeded."""

    def __init__(self, context: typer.Context, given: Options) -> None:
        self._context, self._given, self.request = context, given, given.request()
        self.inputs = [
            *(given.source or ()),
            *(given.mission or ()),
            *(given.found or ()),
            given.game,
            given.words,
        ]
        refuse_overwriting({"--annotate": given.annotate, "--html": given.html}, self.inputs)
        self.catalogue = Catalogue(notify)
        self._boards = 0
        just_one = any((given.mission, given.found, given.hint, given.step))
        self._asked = Asked(given.fix, given.annotate, given.pick, just_one, has_mission=bool(given.mission))

    def open(self, arguments: Sequence[str]) -> Iterator[Solved]:
        notify_once = cache(notify)  # A notice that holds for every board is not repeated for each.
        sources = open_source(arguments, self.catalogue, self.request.choices, self._asked, notify)
        return (self.solve(source, notify_once) for source in sources)

    def open_clipboard(self) -> Iterator[Solved]:
        return map(
            self.solve,
            picture_sources(copied_picture(), self.catalogue, self.request.choices, self._asked, notify),
        )

    def solve(self, source: Source, notify: Notify = notify) -> Solved:
        request, catalogue = self.request, self.catalogue
        source = as_word_search(source, catalogue, request.choices, request.given, notify)
        own = options_for(self._context, Options, game_of(source, catalogue))
        self._boards += 1
        # A file is not read again needlessly, since a pipe can't be.
        return solve_board(source, request if own == self._given else own.request(), catalogue, notify)

    def answer(self, boards: Iterable[Solved], name: str | None = None) -> bool:
        """The boards of one source. It has a `name` if there are other sources."""
        return print_answers(
            (self._begin(solved, name) for solved in boards), {"file": name} if name else {}, notify
        )

    def _begin(self, solved: Solved, name: str | None) -> Solved:
        """A board's heading and files. Later boards' pages are numbered."""
        shown = name if not name or name.isprintable() else repr(name)
        if heading := ", ".join(filter(None, (shown, solved.source.label))):
            self._announce(f"{heading if name else heading.capitalize()}:", solved)
        if self._asked.annotate:
            annotate_answer(solved, self._asked.annotate)
        if page := solved.request.html:
            page = page.with_stem(f"{page.stem}-{self._boards}") if self._boards > 1 else page
            refuse_overwriting({"--html": page}, self.inputs)
            write_page(solved, page, notify)
        return solved

    def answer_file(self, name: str) -> bool:
        """One of several, which a fault in another must not stop."""
        try:
            return self.answer(self.open([name]), name)
        except (BoardError, NoBoardError, PictureError, StorageError) as error:
            notify(f"Error: {error}" if name in str(error) else f"Error: {name}: {error}")
            if self.request.as_json:
                print(json.dumps({"file": name, "board": None, "words": [], "error": str(error)}), flush=True)
            return False

    def answer_device(self, watch: bool, wait_s: float) -> bool:
        from bot.answers.watching import HintPrompt, device_sources

        device, prompt, choices = self._given.connect(), HintPrompt(notify), self.request.choices
        with closing(device_sources(device, self.catalogue, choices, wait_s, self._asked, notify)) as sources:
            if not watch:
                return self.answer([self.solve(next(sources))])
            notify("Watching for boards. Ctrl-C stops.")
            try:
                for solved in map(self.solve, sources):
                    self._announce(f"Board {self._boards}:", solved)
                    if solved.request.step:
                        prompt.begin(solved)
                    else:
                        self.answer([solved])
            except NoBoardError:
                if not self._boards:
                    raise
                notify(f"No new board came in {wait_s:g} s.")
            except KeyboardInterrupt:
                pass  # This is how watching ends.
        return True

    def _announce(self, heading: str, solved: Solved) -> None:
        if not solved.request.as_json:
            print("\n" * (self._boards > 1) + heading)
