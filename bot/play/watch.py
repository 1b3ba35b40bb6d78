"""Watches a device for boards, without touching it."""

from collections.abc import Callable, Iterator
from contextlib import closing

from bot.device.interfaces import Device
from bot.pixels import Pixels
from bot.play.board_wait import BoardWait
from bot.play.driver.connection import DeviceConnection
from bot.play.driver.driver import Driver
from bot.play.policy.board_acquisition import BoardRequest, WaitFailure
from bot.play.snapshot import BoardSnapshot, is_different_board
from bot.vision.incremental import IncrementalReader
from bot.vision.reader import Reader
from bot.vision.reading import Reading


def watch_boards(
    device: Device, reader: Reader, notify: Callable[[str], None], wait_s: float
) -> Iterator[tuple[Pixels, Reading]]:
    """Yield each new board once it is stable. Raises `NoBoardError` when none appears within `wait_s`."""
    previous: BoardSnapshot | None = None
    with closing(Driver(DeviceConnection(device, None, notify), IncrementalReader(reader))) as driver:
        while True:
            wait = BoardWait(
                driver,
                BoardRequest(
                    deadline_s=device.clock.now() + wait_s, previous_board=previous, can_touch=False
                ),
            )
            read = wait.run()
            if isinstance(read, WaitFailure):
                raise wait.build_error(read, wait_s)
            board = driver.board_reader.stable_board
            if board and read.snapshot and (not previous or is_different_board(previous, read.snapshot)):
                previous = read.snapshot
                yield board.frame.pixels, board.reading
