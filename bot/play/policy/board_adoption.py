"""Makes a board the round's current one: tracks it, finds its buttons and solves it."""

from bot.errors import UsageError
from bot.play.commands import FindWordButtons, SolveBoard, TrackBoard
from bot.play.events import BoardSolved
from bot.play.input_modes import CLEAR, SUBMIT, Submission
from bot.play.policy.context import RoundContext
from bot.play.policy.primitives import request_reply
from bot.play.runner import Policy
from bot.play.snapshot import BoardSnapshot


def adopt_board(
    context: RoundContext, snapshot: BoardSnapshot, is_new: bool = True, is_initial: bool = False
) -> Policy[None]:
    """The board is solved if it `is_new`. `is_initial` is that of `TrackBoard`."""
    state = context.state
    has_moved = snapshot.layout != state.tracking.snapshot.layout
    yield TrackBoard(snapshot, is_initial)
    if has_moved and state.buttons:
        yield from find_word_buttons(context, in_reference_frame=True)
    if is_new:
        yield from solve_board(context)


def solve_board(context: RoundContext) -> Policy[None]:
    solved = yield from request_reply(SolveBoard(), BoardSolved)
    context.estimator.set_plan(solved.plan, context.state.tracking.snapshot.board)
    context.tool_tap_count = 0


def crop_to_active_area(context: RoundContext, snapshot: BoardSnapshot) -> BoardSnapshot:
    """Remove the edges that were found not to react, if the reader has included them again."""
    board, tracked = snapshot.board, context.state.tracking.snapshot.board
    if not context.active_area or (board.rows, board.cols) == (tracked.rows, tracked.cols):
        return snapshot
    rows, columns = context.active_area
    return (
        snapshot.crop(rows, columns) if rows.stop <= board.rows and columns.stop <= board.cols else snapshot
    )


def find_word_buttons(context: RoundContext, in_reference_frame: bool = False) -> Policy[None]:
    """Find the buttons that are named, and in a game that may need them, those with a common label."""
    controls = context.config.controls
    if controls.entry:
        detect = context.input_mode.submission is Submission.BUTTON
        detect |= context.input_mode.retains_selection and context.config.is_unknown_game
    else:
        detect = context.config.is_unknown_game
    context.has_searched_buttons = True
    if detect or controls.submit or controls.clear:
        yield FindWordButtons(controls.submit, controls.clear, detect, in_reference_frame)


def find_required_buttons(context: RoundContext) -> Policy[None]:
    """Find the buttons that the user or the profile specifies, or raise `UsageError`.

    Other buttons are sought only once a swipe has proved insufficient, because the search takes time.
    """
    controls = context.config.controls
    if not (controls.entry or controls.submit or controls.clear):
        return
    yield from find_word_buttons(context, in_reference_frame=True)
    needs_submit = context.input_mode.submission is Submission.BUTTON
    names = {SUBMIT: controls.submit or ("Submit" if needs_submit else None), CLEAR: controls.clear}
    for role, name in names.items():
        if name and role not in context.state.buttons:
            raise UsageError(
                f"No {name!r} button is on the screen. Give --{role} its exact text, or its position as X,Y."
            )
