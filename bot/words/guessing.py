"""Guesses a board's language from its letters and printed values, for every command alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.board.grid import Board
from bot.games.catalogue import Catalogue
from bot.games.profile import Profile
from bot.games.rules import Choices, Rules, choose_rules
from bot.words.bundled import bundled_languages
from bot.words.languages import LANGUAGES, UNKNOWN, Language, language_code, language_name

_FEWEST_FACES = 5  # Any table agrees with a few common letters.


def rules_with_language(
    catalogue: Catalogue,
    choices: Choices,
    board: Board,
    *,
    game: str | None = None,
    language: str | None = None,
    own_words: bool = False,
    notify: Callable[[str], None] = lambda message: None,
) -> Rules:
    """As `choose_rules`, but a language that was neither chosen nor recognised is guessed, with a notice.

    `own_words` says that the user gave the words, so that no language need be picked for a list's sake.
    """
    choices = replace(choices, language=choices.language and language_code(choices.language))
    rules = choose_rules(catalogue, choices, board, game=game, language=language, notify=notify)
    profile = rules.profile
    told = choices.language or profile.language or language
    rules = replace(rules, language=told or _guess(board, profile, catalogue, own_words, notify))
    unprinted = any(tile.points is None for tile in board.tiles if tile.face and not tile.is_wildcard)
    has_tables = profile.scoring.tile_values and profile.letter_values
    if has_tables and unprinted and rules.language not in profile.letter_values:
        notify(
            f"{profile.label} has no letter values for {language_name(rules.language)}, so the scores are "
            "estimates. Type each tile's value, as in E=1, or add the values to the game's profile."
        )
    return rules


def languages_by_values(
    faces: Iterable[str], printed: Mapping[str, int], games: Sequence[Profile], is_game: bool = False
) -> list[str]:
    """The languages in which one of the `games` prints these values, given by lower-case face.

    `is_game` says that the board is known to be that of the one game given.
    """
    letters = _telling_letters(faces)
    shares: dict[str, float] = {}
    for profile in games:
        for code in profile.letter_values:
            # Many languages share English's values, but an Ñ is not English.
            if code not in LANGUAGES or letters <= _letters_of(LANGUAGES[code]):
                shares[code] = max(agreement(printed, profile.values_in(code)), shares.get(code, 0))
    best = max(shares.values(), default=0)
    fitting = [code for code, share in shares.items() if share == best]
    # One odd value is let pass in a known game, whose table may be out of date, if English is well behind.
    nearly = is_game and best > 0.85 and (fitting == ["en"] or shares.get("en", 0) < best - 0.15)
    return fitting if best == 1 or nearly else []


def languages_by_letters(faces: Iterable[str]) -> list[str]:
    """The languages that write most of the letters beyond a to z, likeliest first. Empty if there are none.

    A language that has the letters on its tiles comes before one whose games drop their accents.
    """
    letters, bundled = _telling_letters(faces), bundled_languages()
    if not letters:
        return []
    fits = {code: (len(letters & _letters_of(each)), code in bundled) for code, each in LANGUAGES.items()}
    best = max(fits.values())
    fitting = [code for code, fit in fits.items() if fit == best] if best[0] else [UNKNOWN]
    return sorted(fitting, key=lambda code: len(letters & set(LANGUAGES[code].accented)) if best[0] else 0)


def agreement(printed: Mapping[str, int], table: Mapping[str, int]) -> float:
    """The share of the printed faces that the table lists at that value."""
    agreeing = [table[face] == value for face, value in printed.items() if face in table]
    return sum(agreeing) / len(agreeing) if len(agreeing) >= _FEWEST_FACES else 0


def _guess(
    board: Board, game: Profile, catalogue: Catalogue, own_words: bool, notify: Callable[[str], None]
) -> str:
    faces = [tile.face for tile in board.tiles]
    letters = _telling_letters(faces)
    fitting, evidence = _by_values(board, game, catalogue), "values"
    if not fitting and letters:
        fitting, evidence = languages_by_letters(faces), "letters"
        # The user's words must stay apart, so their language folds none of the board's letters.
        keeping = [code for code in fitting if code in LANGUAGES and letters <= set(LANGUAGES[code].alphabet)]
        if own_words and len(keeping) != 1:
            return UNKNOWN
        has_tiles = [code for code in fitting if letters <= set(game.values_in(code))]
        fitting = keeping if own_words else list(dict.fromkeys([*has_tiles, *fitting]))
    first, *others = fitting or ["en"]
    if others:
        names = [language_name(code) for code in others]
        rest = " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        notify(
            f"By its {evidence}, the board is taken as {language_name(first)}, but it could be {rest}. "
            "To choose, pass --language."
        )
    elif first not in ("en", UNKNOWN):
        notify(f"By its {evidence}, the board is in {language_name(first)}. If not, pass --language.")
    return first


def _by_values(board: Board, game: Profile, catalogue: Catalogue) -> list[str]:
    """One game's Spanish values are another's English ones, so English comes first wherever it fits."""
    faces = [tile.face for tile in board.tiles]
    printed = {
        tile.face.lower(): tile.points
        for tile in board.tiles
        if tile.points is not None and not (tile.bonus and tile.bonus.letter_factor > 1)
    }
    if not printed:
        return []
    own = languages_by_values(faces, printed, [game])
    anywhere = languages_by_values(faces, printed, catalogue.profiles())
    return list(dict.fromkeys(["en", *own])) if "en" in (*own, *anywhere) else own or anywhere


def _telling_letters(faces: Iterable[str]) -> set[str]:
    """The letters beyond a to z. Turkish İ is kept as ı, since it tells of the same alphabet."""
    return {letter for letter in "".join(faces).replace("İ", "ı").lower() if not letter.isascii()}


def _letters_of(language: Language) -> set[str]:
    return {*language.alphabet, *language.spelt_out, *language.accented}
