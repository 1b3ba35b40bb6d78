"""A run's page: its verdict, its totals and a row for each round, above the first round's own page."""

import os
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from bot.report.page import Page, plain_page
from bot.report.rounds import some_of
from bot.report.runs import RoundSummary, run_heading, run_totals, verdict_of

_TAB = "A run of rounds"
_HEADINGS = (
    '<th>Round</th><th class="number">Awarded</th><th class="number">Possible</th><th>Result</th>'
    '<th class="number">Words</th><th>Best word</th><th>Board</th>'
)


def single_page(summary: RoundSummary, page: Page, links: Mapping[str, Path] | None = None) -> str:
    """`links` has other pages in the same directory, by label."""
    anchors = "".join(
        f'<a href="{_address(file, file.parent)}">{label}</a>' for label, file in (links or {}).items()
    )
    navigation = f"<nav>{anchors}</nav>\n" if anchors else ""
    return page.to_html(_verdict([summary], " ".join(summary.failures)) + navigation)


def run_page(rounds: Sequence[RoundSummary], first: Page | None, folder: Path) -> str:
    """Links to the other rounds' pages and to last frames are relative to `folder`."""
    terms = "".join(f"<dt>{label}</dt><dd>{escape(text)}</dd>" for label, text in run_totals(rounds).items())
    rows = "\n".join(_row(each, folder) for each in rounds)
    run = _verdict(rounds) + (
        f'<div id="run">\n<header><h1>{escape(run_heading(rounds))}</h1></header>\n<dl>{terms}</dl>\n'
        f'<section aria-label="Rounds" tabindex="0"><table>\n<thead><tr>{_HEADINGS}</tr></thead>\n'
        f"<tbody>\n{rows}\n</tbody></table></section>\n</div>\n"
    )
    return first.to_html(run, _TAB) if first else plain_page(run, _TAB)


def _verdict(rounds: Sequence[RoundSummary], reason: str = "") -> str:
    if not (verdict := verdict_of(rounds)):
        return ""
    kind = "refused" if verdict.startswith("Failed") else "landed" if verdict.startswith("Passed") else ""
    return f'<p id="verdict" class="{kind}"><strong>{verdict}</strong> {escape(reason)}</p>\n'


def _row(summary: RoundSummary, folder: Path) -> str:
    name = f"Round&nbsp;{summary.number}"
    if summary.page:
        name = f'<a href="{"#first" if summary.number == 1 else _address(summary.page, folder)}">{name}</a>'
    result = escape(summary.ending or "never started")
    if summary.is_level_unfinished:
        result += "; level unfinished"
    if summary.failures:
        result = f'<span class="refused">{escape(" ".join(summary.failures))}</span>'
    elif summary.refused:
        result += f"; refused {escape(some_of(summary.refused))}"
    if summary.last_frame:
        result += f' <a href="{_address(summary.last_frame, folder)}">Last&nbsp;frame</a>'
    awarded = "unknown" if summary.awarded is None else f"{summary.awarded:,}"
    best = f"{summary.best.text} ({summary.best.score:,})" if summary.best else ""
    cells = [
        ("number", awarded),
        ("number", f"{summary.possible:,}"),
        ("result", result),
        ("number", f"{summary.outcomes.total():,}"),
        ("best", escape(best)),
        ("letters", escape(" ".join(summary.rows))),
    ]
    row = (
        f'<td class="{kind}">{text if summary.ending or kind == "result" else ""}</td>'
        for kind, text in cells
    )
    return f'<tr><th scope="row">{name}</th>{"".join(row)}</tr>'


def _address(file: Path, folder: Path) -> str:
    try:
        return quote(os.fsencode(Path(os.path.relpath(file, folder)).as_posix()))
    except ValueError:  # On Windows, another drive.
        return file.resolve().as_uri()
