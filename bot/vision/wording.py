"""What the words on a game's screen mean. They are compared as `plain` text."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from enum import Enum
from functools import lru_cache


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ROUND_OVER = _words(
    "gameover timesup timeisup timeup outoftime roundover roundcomplete levelcomplete puzzlecomplete "
    "puzzlesolved finalscore playagain rematch youwin youwon youlose youlost allwordsfound foundallthewords "
    "foundallwords foundeveryword allpossiblewords missedwords wordsmissed wordsyoumissed spielvorbei "
    "spielende zeitistum zeitabgelaufen nochmalspielen erneutspielen endstand partieterminee findepartie "
    "findelapartie tempsecoule rejouer scorefinal findeljuego findelapartida seacaboeltiempo tiempoagotado "
    "jugardenuevo volverajugar puntuacionfinal spelvoorbij detijdisom tijdisop opnieuwspelen speelopnieuw "
    "eindscore speletarslut tidenarute spelaigen slutpoang partitafinita finepartita temposcaduto "
    "giocaancora giocadinuovo punteggiofinale fimdejogo tempoesgotado jogarnovamente jogardenovo "
    "pontuacaofinal koniecgry koniecczasu czasminal zagrajponownie oyunbitti suredoldu tekraroyna "
    "spilleterslut tidenergaet spiligen spilleterover tidenerute spilligjen peliohi aikaloppui "
    "pelaauudelleen"
)
# A pause dialog or an ad may offer to play again, too.
NOT_OVER = _words(
    "paused resume pausiert fortsetzen enpause reprendre reanudar pausado gepauzeerd hervatten pausad "
    "inpausa riprendi retomar wznow duraklatildi genoptag fortsett install download sponsored advertisement "
    "learnmore skipad playnow"
)
INSTRUCTIONS = _words(
    "howtoplay tutorial instructions spielanleitung commentjouer comojugar comojogar comegiocare"
)
BETWEEN_ROUNDS = _words("taptostart results nextgame nextround ergebnis resultat resultado risultat")
BONUS_WORDS = _words(
    "bonusword extraword bonuswort extrawort motsbonus motbonus palabrasextra palabraextra bonuswoord "
    "extrawoord bonusord extraord parolebonus paroleextra palavrasextra palavrasbonus"
)
OWN_SCORE = _words("final your youscored yougot youearned total endstand dein votre eindscore")
_LETTERS_ROUND_A_HEADING = 14
_UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "ı": "i", "æ": "ae"})
_SAME_TEXT = 0.75
_COMMON_SUBSTRINGS = frozenset({"them"})  # Of "theme" and "the most".
_SAYS_NOTHING = "thisround|thislevel|round(?=score|points|time)|level(?=score)"
_OF_THE_TOTAL = "|possible|hidden|available|tofind"  # As in "3 of 52 possible words".


class Meaning(Enum):
    """What a label says of its number, with the words that say it. The first that fits is taken."""

    WORDS_LEFT = (
        "wordsleft wordsremaining remainingwords wordstogo wordstofind motsrestants motsatrouver worterubrig "
        "verbleibendeworter palabrasrestantes palavrasrestantes parolerimanenti woordenover ordkvar"
    )
    OTHER = (
        "round runde ronda manche level nivel niveau puzzle best high hi record rekord meilleur mejor top "
        "goal target max maximum tobeat opponent rival enemy them cpu computer bot robot ai coins gems hints "
        "moves streak combo bonus extra rank lives letter lettres letras buchstaben tofind possible hidden "
        "missed longest available average lastword lastscore lastgame previous currentword wordscore "
        "wordvalue wrong incorrect invalid mistakes errors attempts guesses elapsed"
    )
    SCORE = "score pontuacao puntuacion punteggio wynik skor"
    POINTS = "points point pts pt punkt puntos pontos punti punten poang poeng puan piste earned you player"
    WORDS = (
        "words word worter wort palavra palabra parole woord mots mot ord slowa slow kelime sanat sanaa "
        "found correct gefunden trouve encontrad gevonden trovate hittade"
    )
    TIME = "time timer seconds secs sec s sleft secleft tempo temps tiempo zeit tijd tid czas aika"

    @property
    def words(self) -> list[str]:
        return self.value.split()


@lru_cache(maxsize=1024)
def meaning_of(label: str, has_total: bool = False) -> Meaning | None:
    label = re.sub(_SAYS_NOTHING + _OF_THE_TOTAL * has_total, "", label)
    return next(
        (kind for kind in Meaning if says(label, kind.words)), Meaning.POINTS if label == "total" else None
    )


def plain(text: str, kept: str = "a-z") -> str:
    """Only the letters, in lower case and without accents. The recogniser often misses a space."""
    return re.sub(f"[^{kept}]", "", unicodedata.normalize("NFKD", text.casefold().translate(_UNACCENTED)))


def is_alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, first, second).ratio() > _SAME_TEXT


def says(text: str, words: Iterable[str]) -> bool:
    """Return whether `plain` text contains one of `words`. Short or ambiguous ones must stand alone."""
    return any(
        text in (word, f"{word}score", f"{word}r")
        if len(word) <= 3 or word in _COMMON_SUBSTRINGS
        else word in text
        for word in words
    )


def announces(line: str, phrases: Iterable[str]) -> bool:
    """Whether a line is one of the phrases or opens with it, unlike a sentence of the rules."""
    line = plain(line)
    return any(
        line.startswith(phrase) or (phrase in line and len(line) <= len(phrase) + _LETTERS_ROUND_A_HEADING)
        for phrase in phrases
    )
