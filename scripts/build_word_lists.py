"""Rebuilds bot/words/lists from openly licensed packages; NOTICE.md credits them.

Run `python scripts/build_word_lists.py [CODE...]` on Debian 12, after `pip install -e .[lists]` and
`apt install npm hunspell hunspell-{ca,da,el,it,no,pl,pt-br,pt-pt,ru,sv,tr} libvoikko-dev voikko-fi`.
The same package versions always give the same words.
"""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path

import wordfreq
from msgspec import structs
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from bot.text import capitals
from bot.words import bundled, inflected
from bot.words.bundled import EVERYDAY_PERCENT, FOLDER
from bot.words.compiled import compile_words
from bot.words.inflected import NAME_PERCENT, SIMPLEMMA_CODES, USUAL_PERCENT
from bot.words.languages import alphabet, fold, written

DEBIAN_PACKAGES = ("scowl=2020.12.07-2", "tanglet-data=1.6.3-2", "wdutch=1:2.20.19-2")
NPM_PACKAGES = {
    "en": "an-array-of-english-words@2.0.0",
    "fr": "an-array-of-french-words@2.0.0",
    "es": "an-array-of-spanish-words@2.0.0",
}

# Tanglet's German list starts at three letters, but several games count words of two.
SHORT_GERMAN_WORDS = "ab ah am an au da du eh ei er es ha im in ja je na ob oh so tu um wo zu"

# The percent for SCOWL's size classes up to each number. Each lies between the shares of that
# class's words on real boards that a strict game's list and a lenient game take.
ENGLISH_PERCENTS = {20: EVERYDAY_PERCENT, 35: 98, 50: 97, 70: 92, 80: 70}
RAREST_ENGLISH_PERCENT = 50

# No game's answers are known in the other languages, so these only put their words in order.
EVERYDAY_WORDS, FAMILIAR_WORDS = 15_000, 30_000
FAMILIAR_PERCENT, DOUBTFUL_PERCENT = 95, 60
WORDS_TO_FILL_FROM = 60_000
SPELLERS_THAT_PASS_NAMES = ("da", "no")
LONGEST_CHECKED_FORM = 5  # Stray abbreviations are short, and so are most words on a board.

# By language: its spelling checkers, of which the first tells names, and Faker's locales.
SPELLERS = {
    "it": (["it_IT"], ["it_IT"]),
    "sv": (["sv_SE"], ["sv_SE"]),
    "da": (["da_DK"], ["da_DK"]),
    "no": (["nb_NO"], ["no_NO"]),
    "pt": (["pt_PT", "pt_BR"], ["pt_PT", "pt_BR"]),
    "ca": (["ca_ES"], ["es_CA"]),
    "pl": (["pl_PL"], ["pl_PL"]),
    "fi": (["voikko"], ["fi_FI"]),
    "tr": (["tr_TR"], ["tr_TR"]),
    "ru": (["ru_RU"], ["ru_RU"]),
    "el": (["el_GR"], ["el_GR"]),
}

LAST_COMMON_CLASS = 20
COMMON_LENGTHS = range(3, 13)

# Stems that have no place in a puzzle made for anyone: insults, sex, drugs and violence.
UNSUITABLE = re.compile(
    r"(abort|abus|arse|assassin|assault|bastard|bisex|bitch|blood[iy]|bomb|breast|bugger|cancer|condom|"
    r"corpse|crap|cripple|cunt|damn|dead|death|drug|drunk|dumb|dyke|erotic|fag|fascis|fetish|fuck|genocide|"
    r"harass|heroin|heterosex|holocaust|homosex|idiot|incest|intercourse|kill|lesbian|lunatic|massacre|"
    r"molest|moron|murder|naked|nazi|negro|nigg|nud[ei]|obscen|orgasm|penis|perver|piss|porn|prostitut|queer|"
    r"racis|rape|raping|rapist|retard|screw|sex|shit|slaughter|slave|slut|sperm|stupid|suck|suicid|terroris|"
    r"tortur|vagina|virgin|vomit|wank|whore).*|"
    r"(anal|ass|asses|butt|cock|dick|die|dying|fart|gay|hell|lust|prick|sod|tit)(s|d|ed)?"
)


def fetch(folder: Path) -> None:
    """Unpack the Debian packages into `folder`, and keep the notices that must go with the lists."""
    subprocess.run(["apt-get", "download", *DEBIAN_PACKAGES], cwd=folder, check=True)
    for package in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    for package, name in (("scowl", "scowl"), ("wdutch", "nl")):
        shutil.copyfile(folder / f"usr/share/doc/{package}/copyright", FOLDER / f"{name}.LICENSE.txt")


def npm_words(folder: Path, language: str) -> list[str]:
    """The words in a language's package. Its licence is kept beside the bundle."""
    packed = subprocess.run(
        ["npm", "pack", "--silent", NPM_PACKAGES[language]],
        cwd=folder,
        check=True,
        capture_output=True,
        text=True,
    )
    with tarfile.open(folder / packed.stdout.strip()) as archive:
        (FOLDER / f"{language}.LICENSE.txt").write_bytes(archive.extractfile("package/license").read())
        return json.load(archive.extractfile("package/index.json"))


def scowl_words(folder: Path, last_class: int, spellings: str = "*") -> set[str]:
    files = (folder / "usr/share/dict/scowl").glob(f"{spellings}-words.*")
    return {
        word
        for file in files
        if int(file.suffix[1:]) <= last_class
        for word in file.read_text("utf-8").split()
    }


def german_words(folder: Path) -> list[str]:
    """Each line starts with the playable form; spellings with umlauts may follow."""
    with gzip.open(folder / "usr/share/tanglet/gamedata/de/words", "rt", encoding="utf-8") as file:
        return [line.split()[0] for line in file] + SHORT_GERMAN_WORDS.split()


def without_names_and_abbreviations(words: Iterable[str]) -> list[str]:
    """For lists made for spelling, where those show by a capital or by having no vowel."""
    return [word for word in words if word.islower() and re.search("[aeiouy]", fold(word))]


def playable(words: Iterable[str], language: str) -> list[str]:
    letters = set(alphabet(language))
    folded = {fold(word, language) for word in words}
    return sorted(word for word in folded if len(word) > 1 and letters.issuperset(word))


def write_list(name: str, percents: Mapping[str, int], rated_size: int = 0) -> None:
    words = sorted(percents)
    compiled = compile_words(words, bytes(map(percents.__getitem__, words)), effort=9)
    size = (FOLDER / name).write_bytes(structs.replace(compiled, rated_size=rated_size).to_bytes())
    print(f"{name}: {rated_size or len(words):,} words, {size:,} bytes", flush=True)


def build_english(folder: Path) -> None:
    words = playable(npm_words(folder, "en"), "en")
    percents = dict.fromkeys(words, RAREST_ENGLISH_PERCENT)
    for last_class, percent in reversed(ENGLISH_PERCENTS.items()):
        percents |= dict.fromkeys(percents.keys() & map(fold, scowl_words(folder, last_class)), percent)
    write_list("en.words", percents)
    everyday = scowl_words(folder, LAST_COMMON_CLASS, "english").intersection(words)
    common = sorted(
        word for word in everyday if len(word) in COMMON_LENGTHS and not UNSUITABLE.fullmatch(word)
    )
    (FOLDER / "en.common").write_text("\n".join([*common, ""]), "utf-8")


def by_frequency(words: set[str], language: str) -> dict[str, int]:
    """The percents of the most frequent of the words, in order of frequency."""
    used = (fold(word, language) for word in wordfreq.iter_wordlist(SIMPLEMMA_CODES.get(language, language)))
    ranked = list(dict.fromkeys(word for word in used if word in words))[:FAMILIAR_WORDS]
    return dict.fromkeys(ranked, FAMILIAR_PERCENT) | dict.fromkeys(ranked[:EVERYDAY_WORDS], EVERYDAY_PERCENT)


def build_whole(language: str, source: Iterable[str]) -> None:
    words = playable(source, language)
    write_list(f"{language}.words", dict.fromkeys(words, USUAL_PERCENT) | by_frequency(set(words), language))


def misspelt(words: Iterable[str], speller: str) -> set[str]:
    command = ["voikkospell"] if speller == "voikko" else ["hunspell", "-i", "utf-8", "-l", "-d", speller]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    text = "\n".join([*sorted(words), ""]).encode()
    lines = subprocess.run(command, input=text, env=environment, check=True, stdout=subprocess.PIPE).stdout
    return {line.removeprefix("W: ") for line in lines.decode().splitlines() if not line.startswith("C: ")}


def peoples_names(locales: Iterable[str]) -> set[str]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in locales]
    lists = (getattr(each, kind) for each in providers for kind in ("first_names", "last_names"))
    return {name for names in lists if not isinstance(names, property) for name in names}


def build_ratings(language: str) -> None:
    """simplemma has some names in lower case. A name is a word that is right only with a capital."""
    spellers, locales = SPELLERS[language]
    dictionary = DefaultDictionaryFactory().get_dictionary(SIMPLEMMA_CODES[language])
    lemma_of = {form: lemma for form, lemma in dictionary.items() if form.islower() and form.isalpha()}
    checked = {form for form in lemma_of if len(form) <= LONGEST_CHECKED_FORM}
    wrong = misspelt(checked | {lemma for lemma in lemma_of.values() if lemma.islower()}, spellers[0])
    titled = {capitals(word[0], language) + word[1:]: word for word in wrong}
    # The Turkish forms have many more names in lower case than either source knows.
    not_names = set() if language == "tr" else misspelt(titled, spellers[0]) - peoples_names(locales)
    names = {word for title, word in titled.items() if title not in not_names}
    suspects = (
        form for form, lemma in lemma_of.items() if form in names or lemma in names or lemma.istitle()
    )
    name_forms = misspelt(suspects, spellers[0])
    doubtful = wrong & checked
    for speller in spellers[1:]:
        doubtful = misspelt(doubtful, speller)

    # Forms that differ only by an accent fold to one word, which gets the better rating.
    kept = set(inflected.playable(lemma_of.keys() - name_forms, language))
    added = set(inflected.playable(frequent_and_missing(dictionary, language), language)) - kept
    kept |= added
    sure = set(inflected.playable(checked - name_forms - doubtful, language))
    rare = set(inflected.playable(doubtful - name_forms, language)) - sure
    left_out = set(inflected.playable(name_forms, language)) - kept
    percents = dict.fromkeys(added, USUAL_PERCENT) | by_frequency(kept - rare, language)
    percents |= dict.fromkeys(left_out, NAME_PERCENT) | dict.fromkeys(rare, DOUBTFUL_PERCENT)
    write_list(f"{language}.ratings", percents, len(kept))
    print(
        f"    {len(added):,} words added, {len(left_out):,} forms of names left out, {len(rare):,} doubtful"
    )


def frequent_and_missing(dictionary: Mapping[str, str], language: str) -> set[str]:
    """A lemmatiser can do without words that don't inflect, such as the Italian città and due."""
    if language in SPELLERS_THAT_PASS_NAMES:
        return set()
    code, english = SIMPLEMMA_CODES[language], wordfreq.get_frequency_dict("en")
    used = wordfreq.get_frequency_dict(code)
    missing = {
        written(word)
        for word in wordfreq.top_n_list(code, WORDS_TO_FILL_FROM)
        if len(word) > 2 and word.isalpha() and used[word] > english.get(word, 0)
    }
    missing = {word for word in missing if word not in dictionary and word.title() not in dictionary}
    return missing - misspelt(missing, SPELLERS[language][0][0])


def write_frequent(language: str) -> None:
    """English also draws on SCOWL's next size class, so as to have as many words as the others."""
    rated, least = bundled.rated_words(language), EVERYDAY_PERCENT - (language == "en")
    everyday = {word for word in rated if rated.likelihood(word) >= least / 100}
    text = "\n".join(list(by_frequency(everyday, language))[:EVERYDAY_WORDS])
    (FOLDER / f"{language}.frequent.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fetch(folder)
        sources = {
            "de": lambda: german_words(folder),
            "es": lambda: npm_words(folder, "es"),
            "fr": lambda: without_names_and_abbreviations(npm_words(folder, "fr")),
            "nl": lambda: without_names_and_abbreviations(
                (folder / "usr/share/dict/dutch").read_text("utf-8").splitlines()
            ),
        }
        for language in sys.argv[1:] or ["en", *sources, *SPELLERS]:
            if language == "en":
                build_english(folder)
            elif language in sources:
                build_whole(language, sources[language]())
            else:
                build_ratings(language)
            write_frequent(language)


if __name__ == "__main__":
    main()
