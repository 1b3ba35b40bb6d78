"""Every path of a word, for tests that need more than the best one."""

from bot.words.hops import first_hops
from bot.words.languages import fold


def all_paths(word, board, rules):
    def walk(rest, path, moves):
        if not rest:
            yield path
        for letters, cell, further in moves:
            if rest.startswith(letters) and cell not in path:
                yield from walk(rest[len(letters) :], (*path, cell), further)

    return list(dict.fromkeys(walk(fold(word, rules.language), (), first_hops(board, rules))))
