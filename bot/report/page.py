"""A board and its words as one self-contained web page.

The page's own markup, style and script are in `page_parts`. All that comes from the user reaches it
escaped or as JSON, and the script only ever sets it as text.
"""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING, Any

from bot.board.grid import Board
from bot.board.word import Word
from bot.report.page_content import (
    encode_board,
    encode_content,
    encode_picture,
    encode_words,
    list_notes,
)
from bot.text import counted

if TYPE_CHECKING:
    from bot.pixels import Pixels
    from bot.vision.reading import Reading

_COMMON_SCRIPTS = ("elements.js", "shapes.js", "crossword.js", "board.js", "words.js")
_SAVED_PAGE_SCRIPTS = (*_COMMON_SCRIPTS, "round.js", "timeline.js", "page.js")
_SERVED_PAGE_SCRIPTS = (*_COMMON_SCRIPTS, "sheet.js", "correction.js", "session.js", "served.js")


@dataclass(frozen=True, slots=True)
class Page:
    """`content` is the JSON that the script shows. `details` are paragraphs of text below the `summary`."""

    title: str
    summary: str
    content: str
    details: Sequence[str] = ()

    def to_html(self, above: str = "", tab: str | None = None) -> str:
        """`above` is markup that goes before the rest."""
        board = Template(_part("saved.html")).substitute(
            main=_part("main.html"),
            title=html.escape(self.title),
            summary=html.escape(self.summary),
            details="".join(f"<p>{html.escape(text)}</p>" for text in self.details),
            # With no "<" left, nothing in the content can end its element.
            content=self.content.replace("<", "\\u003c"),
            script="\n".join(map(_part, _SAVED_PAGE_SCRIPTS)),
        )
        return plain_page(above + board, tab or self.title)


def build_served_page(config: Mapping[str, Any]) -> str:
    """Return the page of `wordswipe serve`. `config` has its choices and limits."""
    body = Template(_part("served.html")).substitute(
        main=_part("main.html"),
        content=encode_content(config).replace("<", "\\u003c"),
        script="\n".join(map(_part, _SERVED_PAGE_SCRIPTS)),
    )
    return plain_page(body, "wordswipe", extra_style=_part("served.css"))


def plain_page(body: str, tab: str, extra_style: str = "") -> str:
    style = _part("page.css") + extra_style
    page = Template(_part("page.html")).substitute(tab=html.escape(tab), style=style, body=body)
    # A file's name may hold bytes that are not text, and the page has to be UTF-8.
    return page.encode(errors="replace").decode()


def _part(name: str) -> str:
    return (files(__package__) / "page_parts" / name).read_text(encoding="utf-8")


def solution_page(
    title: str,
    board: Board,
    words: Sequence[Word],
    picture: tuple[Pixels, Reading] | None = None,
    *,
    found: Sequence[Word] | None = None,
    invalid: Mapping[str, str] | None = None,
    marks: Mapping[str, str] | None = None,
    details: Sequence[str] = (),
    extra_content: Mapping[str, Any] | None = None,
) -> str:
    """Words, best first, beside the screenshot they were read in. Without one, the board is drawn.

    With the words that a player `found`, `words` are those missed, and `invalid` has a reason for each
    word that doesn't count. `extra_content` is from `encode_answer_details`.
    """
    points = sum(word.score for word in words)
    summary = f"{counted(len(words), 'word')}, {counted(points, 'point')}"
    content = {
        "board": encode_board(board),
        "picture": picture and encode_picture(*picture, board),
        "words": encode_words(words, list_notes(words, marks or {})),
        **(extra_content or {}),
    }
    if found is not None:
        scored = sum(word.score for word in found)
        summary = (
            f"You found {counted(len(found), 'word')}, {scored:,} of {counted(scored + points, 'point')}"
        )
        notes = {word.text: "missed, rare" if word.is_doubtful else "missed" for word in words}
        notes |= {word.text: "found" for word in found}
        words = sorted([*words, *found], key=lambda word: -word.score)
        content["words"] = encode_words(words, notes)
        content["player"] = {
            "totals": {"Your points": scored, "Missed": points, "Possible": scored + points},
            "invalid": list((invalid or {}).items()),
        }
    return Page(title, summary, encode_content(content), details).to_html()
