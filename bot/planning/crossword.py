"""Fits a wheel's words into its answer slots: the candidates for each slot, and one consistent fill."""

from collections.abc import Mapping, Sequence
from math import inf

from bot.board.slot import Crossing

type Spelling = tuple[str, ...]
"""What a word puts in each box. A German Ä fills one box with "ae"."""

type Domains = dict[int, list[Spelling]]
"""The candidates of each open slot by its index, in ascending order of cost."""

_EMPTY_SLOT_COST = 100  # Above that of any word.
_MAX_SEARCH_STEP_COUNT = 1500  # Only a crossword that has no fill of its cheapest words takes this many.


def prune_domains(domains: Domains, crossings: Sequence[Sequence[Crossing]]) -> Domains:
    """Remove each candidate that leaves another slot with none, until no more can be removed.

    If a slot loses all of its candidates, a word is missing from the list or a box is misread.
    Then no removal is sound, and `domains` is returned unchanged.
    """
    pruned = dict(domains)
    has_changed = True
    while has_changed:
        has_changed = False
        for index, spellings in pruned.items():
            supported = _select_supported(index, pruned, crossings[index])
            if not supported:
                return domains
            has_changed |= len(supported) < len(spellings)
            pruned[index] = supported
    return pruned


def _select_supported(index: int, domains: Domains, crossings: Sequence[Crossing]) -> list[Spelling]:
    reserved = {
        spellings[0] for other, spellings in domains.items() if other != index and len(spellings) == 1
    }
    supported = [spelling for spelling in domains[index] if spelling not in reserved]
    for box_index, other_index, other_box_index in crossings:
        if other_index in domains:
            letters = {spelling[other_box_index] for spelling in domains[other_index]}
            supported = [spelling for spelling in supported if spelling[box_index] in letters]
    return supported


def find_cheapest_fill(
    domains: Domains, crossings: Sequence[Sequence[Crossing]], costs: Mapping[Spelling, int]
) -> dict[int, Spelling]:
    """Return distinct words by slot index that agree at every crossing, by branch and bound on `costs`.

    A slot is left out if no word fits there beside the others.
    """
    best_fill: dict[int, Spelling] = {}
    best_cost, step_count = inf, 0

    def search(fill: dict[int, Spelling], cost: int, open_domains: Domains) -> None:
        nonlocal best_fill, best_cost, step_count
        step_count += 1
        cost += _EMPTY_SLOT_COST * sum(not spellings for spellings in open_domains.values())
        open_domains = {index: spellings for index, spellings in open_domains.items() if spellings}
        lower_bound = cost + sum(costs[spellings[0]] for spellings in open_domains.values())
        if lower_bound >= best_cost:
            return
        if not open_domains:
            best_fill, best_cost = fill, cost
            return
        index = min(open_domains, key=lambda index: len(open_domains[index]))
        for spelling in open_domains[index]:
            remaining_domains = _assign_slot(index, spelling, open_domains, crossings[index])
            search(fill | {index: spelling}, cost + costs[spelling], remaining_domains)
            if lower_bound >= best_cost or step_count > _MAX_SEARCH_STEP_COUNT:
                return

    search({}, 0, domains)
    return best_fill


def _assign_slot(index: int, spelling: Spelling, domains: Domains, crossings: Sequence[Crossing]) -> Domains:
    """Return the domains of the other slots once the slot at `index` holds `spelling`."""
    remaining = {
        other_index: [other for other in spellings if other != spelling]
        for other_index, spellings in domains.items()
        if other_index != index
    }
    for box_index, other_index, other_box_index in crossings:
        if other_index in remaining:
            remaining[other_index] = [
                other for other in remaining[other_index] if other[other_box_index] == spelling[box_index]
            ]
    return remaining
