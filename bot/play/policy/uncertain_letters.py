"""Settles uncertain letters by selecting their tiles and reading the game's echo."""

import logging

from bot.board.grid import Cell
from bot.play.policy.board_adoption import adopt_board
from bot.play.policy.context import RoundContext
from bot.play.policy.deselection import release_test_selection
from bot.play.policy.readiness import wait_until_playable
from bot.play.policy.selection_probe import (
    read_new_texts,
    select_and_observe,
    spell_path,
)
from bot.play.runner import Policy
from bot.words.languages import alphabet, fold

logger = logging.getLogger(__name__)

_MAX_ECHO_CHECK_COUNT = 6


def settle_uncertain_letters(context: RoundContext) -> Policy[None]:
    """Select each uncertain tile after a neighbour, and take its letter from the echo, if there is one."""
    tracking = context.state.tracking
    snapshot = tracking.snapshot
    if snapshot.may_continue:
        return  # An overlay may be what makes them uncertain, and it would receive the touch.
    cells = [cell for cell, faces in snapshot.uncertain_faces.items() if faces]
    settled_faces = {}
    for cell in cells[:_MAX_ECHO_CHECK_COUNT]:
        yield from wait_until_playable(context)
        if tracking.snapshot is not snapshot or not context.estimator.tile_model.is_static:
            return
        face = yield from _read_echoed_face(context, cell)
        logger.debug(
            "Cell %d was read as %s, and is echoed as %r.", cell, snapshot.uncertain_faces[cell], face
        )
        if face:
            settled_faces[cell] = face
        elif not settled_faces:
            return
    if settled_faces:
        yield from adopt_board(context, snapshot.with_faces(settled_faces), is_initial=True)
        context.update_estimate()


def _read_echoed_face(context: RoundContext, cell: Cell) -> Policy[str | None]:
    snapshot, rules, plan = context.state.tracking.snapshot, context.config.rules, context.estimator.plan
    likely_faces = {fold(face, rules.language): face for face in snapshot.uncertain_faces[cell]}
    possible_faces = {letter: letter.upper() for letter in alphabet(rules.language)} | likely_faces
    word_texts = {word.text for word in (*plan.words, *plan.short_words, *plan.uncertain_words)}
    for neighbour in snapshot.board.neighbours(rules.adjacency)[cell]:
        prefix = spell_path(context, [neighbour])
        if neighbour not in snapshot.uncertain_faces and word_texts.isdisjoint(
            prefix + each for each in likely_faces
        ):
            break
    else:
        return None

    path = (neighbour, cell)
    yield from select_and_observe(context, path)
    texts = yield from read_new_texts(context)
    yield from release_test_selection(context, path)
    echoed_faces = {face for letters, face in possible_faces.items() if prefix + letters in texts}
    return echoed_faces.pop() if len(echoed_faces) == 1 else None
