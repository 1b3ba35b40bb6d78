"""Finds buttons by their labels: those that submit and clear a word, and any that the user names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from bot.pixels import Box, Pixels, Point
from bot.vision.reading import Layout
from bot.vision.screen_text import Rect, ink_of, read_screen
from bot.vision.text import Line
from bot.vision.text_patch import TextPatch
from bot.vision.wording import plain


def _names(text: str) -> list[str]:
    return text.split(",")


_SUBMIT = _names(
    "Submit,Submit word,Enter word,Check word,Add word,Play word,Confirm word,Validate word,Verify word,"
    "Score word,Save word,Submit guess,Absenden,Senden,Einreichen,Prüfen,Bestätigen,Valider,Valider le mot,"
    "Soumettre,Envoyer,Vérifier,Enviar,Enviar palabra,Comprobar,Validar,Confirmar,Verificar,Indienen,"
    "Verstuur,Versturen,Verzenden,Controleer,Bevestig,Invoeren,Skicka,Skicka in,Kontrollera,Bekräfta,Invia,"
    "Conferma,Verifica,Enviar palavra,Zatwierdź,Wyślij,Sprawdź,Gönder,Onayla,Kontrol et,Indsend,Bekræft,"
    "Send inn,Bekreft,Lähetä,Tarkista,Vahvista"
)
# These may as well be a heading or a word that was found, unless they look like a button.
_MAYBE_SUBMIT = _names(
    "Enter,Check,Confirm,Validate,Verify,Guess,Send,OK,Eingabe,Entrée,Entrer,Aceptar,Tjek,Sjekk,Tamam"
)
_CLEAR = _names(
    "Clear,Clear word,Clear selection,Reset word,Cancel word,Deselect,Erase,Löschen,Leeren,Effacer,Borrar,"
    "Limpiar,Wissen,Wis,Rensa,Cancella,Pulisci,Limpar,Apagar,Wyczyść,Temizle,Ryd,Tøm,Tyhjennä"
)
# Away from Submit, these are as likely to end the game.
_MAYBE_CLEAR = _names(
    "Reset,Cancel,Zurücksetzen,Abbrechen,Annuler,Cancelar,Annuleren,Avbryt,Annulla,Anuluj,"
    "İptal,Annuller,Peruuta"
)
_TICKS, _CROSSES = "✓✔√☑", "✗✘✕✖×xX"
_TICK_LINE, _TICK_SLACK = ((0, 0.36, 1), (0.5, 0.9, 0.05)), 0.11  # Its xs and ys, as shares of its box.
_WIDEST_ROW = 14  # In heights. A longer line is a sentence, and reading it would delay the first touch.
# In heights of the text.
_LINE_SPACING = 1.0  # Lines nearer than this are a paragraph or a list.
_TALLEST_BUTTON = 6.0
_OFF_CENTRE = 1.5  # An icon beside a label pushes it aside.
_SHADING_LEVELS = 3
_LIST_LENGTH, _LIST_REACH = 6, 3.5  # So many labels of one size, within so many heights, are a word list.
_POSITION = re.compile(r"\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*")


@dataclass(frozen=True, slots=True)
class Button:
    """`box` is round its label. It is empty for a button that was named by its position."""

    text: str
    centre: Point
    box: Box


@dataclass(frozen=True, slots=True)
class WordButtons:
    submit: Button | None = None
    clear: Button | None = None

    @property
    def may_restart(self) -> bool:
        """Whether `clear` has a label that could as well mean a new board."""
        return self.clear is not None and self.clear.text in _MAYBE_CLEAR


@dataclass(frozen=True, slots=True)
class _Label:
    text: str
    box: Rect
    is_wrapped: bool = False


def find_word_buttons(pixels: Pixels, layout: Layout) -> WordButtons:
    labels = _labels(read_screen(pixels, layout, _WIDEST_ROW))

    def named(names: Sequence[str]) -> list[tuple[str, _Label]]:
        return [match for match in _matches(pixels, labels, names) if not _is_listed(match[1], labels)]

    clears = named(_CLEAR)
    ticks = [("✓", label) for label in labels if label.text in set(_TICKS) or _is_drawn_tick(pixels, label)]
    crosses = [("✗", label) for label in labels if label.text in set(_CROSSES)]
    submits = named(_SUBMIT) or [
        (name, label)
        for name, label in named(_MAYBE_SUBMIT) + ticks
        if _is_framed(pixels, label) or any(_is_beside(label, other) for _, other in clears + crosses)
    ]
    if not submits:
        framed = (each for each in clears + named(_MAYBE_CLEAR) if _is_framed(pixels, each[1]))
        return WordButtons(None, next((_button(*each) for each in framed), None))
    submit = submits[0][1]
    beside = [each for each in clears + named(_MAYBE_CLEAR) + crosses if _is_beside(submit, each[1])]
    return WordButtons(_button(*submits[0]), next((_button(*each) for each in beside + clears), None))


def find_button(pixels: Pixels, name: str) -> Button | None:
    """`name` is a whole label in any case, or "X,Y" in pixels or, if both are below 1, in screens."""
    if position := _POSITION.fullmatch(name):
        (x, y), (height, width) = map(float, position.groups()), pixels.shape[:2]
        x, y = (int(x * width), int(y * height)) if max(x, y) < 1 else (int(x), int(y))
        return Button(name, (x, y), (x, y, x, y)) if x < width and y < height else None
    labels = _labels(read_screen(pixels))
    return next((_button(*match) for match in _matches(pixels, labels, [name])), None)


def list_labels(pixels: Pixels, layout: Layout | None) -> list[tuple[Button, bool]]:
    """Return each line of text outside `layout`, and whether it has the frame of a button."""
    labels = _labels(read_screen(pixels, layout))
    return [(_button(label.text, label), _is_framed(pixels, label)) for label in labels if label.text]


class ButtonWatch:
    """Follows a button's label as it is greyed out, enabled, or moved with the page."""

    def __init__(self, pixels: Pixels, button: Button) -> None:
        box = Rect(*button.box)
        self._centre = button.centre
        self._label = TextPatch(pixels, box) if box.height else None

    def locate(self, pixels: Pixels) -> Point | None:
        offset = self._label.find(pixels) if self._label else (0, 0)
        return None if offset is None else (self._centre[0] + offset[0], self._centre[1] + offset[1])


def _labels(lines: Sequence[Line]) -> list[_Label]:
    return [_Label(line.text, ink_of(line)) for line in lines]


def _wrapped(labels: Sequence[_Label]) -> Iterator[_Label]:
    """Each two labels as one, where they may be the centred lines of a narrow button."""
    for upper, lower in permutations(labels, 2):
        above, below, height = upper.box, lower.box, max(upper.box.height, lower.box.height)
        is_centred = abs(above.middle[0] - below.middle[0]) < height / 2
        if is_centred and -0.2 < (below.top - above.bottom) / height < 1.2:
            yield _Label(f"{upper.text} {lower.text}", above.joined(below), is_wrapped=True)


def _spellings(text: str) -> set[str]:
    """With and without an icon at either end, which may be read as any one character."""
    return {plain(each, "a-z0-9") for each in (text, re.sub(r"^\S |(?<= )\D$", "", text))} - {""}


def _matches(pixels: Pixels, labels: Sequence[_Label], names: Sequence[str]) -> list[tuple[str, _Label]]:
    """Each label that is one of the names and no part of a paragraph, the likeliest button first."""
    by_spelling = {plain(name, "a-z0-9"): name for name in names}
    ranked = []
    for label in [*labels, *_wrapped(labels)]:
        if spelling := max(_spellings(label.text) & by_spelling.keys(), key=len, default=None):
            is_framed = _is_framed(pixels, label)
            if is_framed or not (label.is_wrapped or _is_in_paragraph(label, labels)):
                ranked.append(((not is_framed, -label.box.height), by_spelling[spelling], label))
    return [(name, label) for _, name, label in sorted(ranked, key=lambda entry: entry[0])]


def _is_drawn_tick(pixels: Pixels, label: _Label) -> bool:
    """The recogniser knows the ticks of fonts, and takes one made of two straight lines for a V or a 1."""
    if len(label.text) > 1 or not 0.75 < label.box.width / label.box.height < 1.6:
        return False
    greys = cv2.cvtColor(cv2.resize(label.box.crop(pixels), (32, 32)), cv2.COLOR_BGR2GRAY)
    is_light = cv2.threshold(greys, 0, 1, cv2.THRESH_OTSU)[1]
    ys, xs = np.array(np.nonzero(is_light != is_light[0, 0])) / 31
    return len(xs) > 0 and np.ptp(xs) > 0.8 and np.abs(ys - np.interp(xs, *_TICK_LINE)).mean() < _TICK_SLACK


def _is_in_paragraph(label: _Label, labels: Sequence[_Label]) -> bool:
    gaps = (label.box.gaps(other.box) for other in labels if other.box.width > 2 * other.box.height)
    return any(across < 0 and -0.2 < down / label.box.height < _LINE_SPACING for across, down in gaps)


def _is_framed(pixels: Pixels, label: _Label) -> bool:
    """Whether it lies in the middle of a fill or an outline that has the height of a button."""
    box, reach = label.box, _TALLEST_BUTTON * label.box.height
    top = max(0, round(box.middle[1] - 0.6 * reach))
    band = np.ascontiguousarray(pixels[top : round(box.middle[1] + 0.6 * reach)])
    above = box.top - (0.05 if label.is_wrapped else 0.15) * box.height
    seed = round(box.middle[0]), max(0, round(above) - 1 - top)
    mask, step = np.zeros((len(band) + 2, band.shape[1] + 2), np.uint8), (_SHADING_LEVELS,) * 3
    x, y, width, height = cv2.floodFill(band, mask, seed, (0,), step, step, 4 | cv2.FLOODFILL_MASK_ONLY)[3]
    across, down = abs(x + width / 2 - box.middle[0]), abs(top + y + height / 2 - box.middle[1])
    is_centred = across < _OFF_CENTRE * box.height and down < 0.6 * box.height
    return is_centred and box.height < height < reach and box.width < width < band.shape[1]


def _is_listed(label: _Label, labels: Sequence[_Label]) -> bool:
    box = label.box
    alike = [
        other
        for other in labels
        if abs(other.box.middle[1] - box.middle[1]) < _LIST_REACH * box.height
        and abs(other.box.height - box.height) < 0.12 * box.height
        and len(other.text) > 2
    ]
    return len(alike) >= _LIST_LENGTH


def _is_beside(label: _Label, other: _Label) -> bool:
    return other is not label and abs(other.box.middle[1] - label.box.middle[1]) < 0.6 * label.box.height


def _button(name: str, label: _Label) -> Button:
    x, y = label.box.middle
    return Button(name, (round(x), round(y)), label.box)
