"""Random text for labels, lists and prose."""

from random import Random

_LETTERS = "eeeeeetttttaaaaooooiiiinnnnssssrrrrhhlllddccuummffppggwybvkxjqz"


def choose_word(rng: Random, min_length: int = 2, max_length: int = 8) -> str:
    return "".join(rng.choices(_LETTERS, k=rng.randint(min_length, max_length)))


def choose_phrase(rng: Random, word_count: int) -> str:
    case = rng.choice((str.upper, str.capitalize, str.title))
    return case(" ".join(choose_word(rng) for _ in range(word_count)))


def choose_number(rng: Random) -> str:
    """Return a score, a clock or a counter."""
    small, large = rng.randint(0, 9), rng.randint(10, 59)
    return rng.choice(
        (
            "0",
            "0",
            f"{small}",
            f"{large}",
            f"{small}:{large}",
            f"{small}/{large}",
            f"{rng.randint(100, 9999)}",
        )
    )
