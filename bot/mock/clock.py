"""Simulated time, on which a two-minute round takes only as long as its computing.

The threads are real, but one runs at a time. It runs until it sleeps or waits; then
time jumps to the earliest wake-up, and that thread runs. So every run happens in the same order.
"""

import heapq
import threading
from collections.abc import Callable
from itertools import count


class DeadlockError(RuntimeError):
    """Every thread waits for a signal, so none is left to set one."""


class _Runner:
    """A thread that takes part. Only the wake-up that bears its current `ticket` counts."""

    def __init__(self, lock: threading.RLock) -> None:
        self.turn = threading.Condition(lock)
        self.ticket: int | None = None


class SimulatedClock:
    """A `Clock` for the thread that creates it and the threads that it spawns.

    Spawned threads run only while the creator sleeps or waits. A deadlock is raised in the creator.
    """

    def __init__(self) -> None:
        self._now = 0.0
        self._lock = threading.RLock()
        self._tickets = count()
        self._wake_ups: list[tuple[float, int, _Runner]] = []
        self._creator = self._running = _Runner(self._lock)
        self._own = threading.local()
        self._own.runner = self._creator
        self._deadlocked = False

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._block(self._caller(), seconds)

    def signal(self) -> SimulatedSignal:
        return SimulatedSignal(self)

    def spawn(self, work: Callable[[], None], name: str) -> SimulatedSignal:
        ended, runner = self.signal(), _Runner(self._lock)

        def run() -> None:
            self._own.runner = runner
            with self._lock:
                self._await_turn(runner)
            try:
                work()
            finally:
                with self._lock:
                    ended.set()
                    self._pass_turn()

        threading.Thread(target=run, name=name, daemon=True).start()
        with self._lock:
            self._schedule(runner, 0)
        return ended

    def _caller(self) -> _Runner:
        runner: _Runner | None = getattr(self._own, "runner", None)
        if runner is None:
            raise RuntimeError("Only the clock's creator and the threads that it spawned may wait on it.")
        return runner

    def _schedule(self, runner: _Runner, seconds: float) -> None:
        runner.ticket = next(self._tickets)
        heapq.heappush(self._wake_ups, (self._now + max(0.0, seconds), runner.ticket, runner))

    def _block(self, runner: _Runner, seconds: float | None) -> None:
        try:
            if seconds is not None:
                self._schedule(runner, seconds)
            self._pass_turn()
            self._await_turn(runner)
        except BaseException:  # Ctrl-C: the handlers above us must not run out of turn.
            if self._running is not runner:
                self._schedule(runner, 0)
                self._await_turn(runner)
            runner.ticket = None
            raise
        if self._deadlocked:
            self._deadlocked = False
            raise DeadlockError(f"At {self._now:.3f} s every thread is waiting, with no time-out.")

    def _await_turn(self, runner: _Runner) -> None:
        while self._running is not runner:
            runner.turn.wait()

    def _pass_turn(self) -> None:
        while self._wake_ups:
            due, ticket, runner = heapq.heappop(self._wake_ups)
            if ticket == runner.ticket:
                self._now = due
                break
        else:
            runner, self._deadlocked = self._creator, True
        runner.ticket = None
        self._running = runner
        runner.turn.notify()


class SimulatedSignal:
    """`threading.Event` on simulated time."""

    def __init__(self, clock: SimulatedClock) -> None:
        self._clock = clock
        self._is_set = False
        self._waiters: list[_Runner] = []

    def set(self) -> None:
        with self._clock._lock:
            self._is_set = True
            for runner in self._waiters:
                self._clock._schedule(runner, 0)
            self._waiters.clear()

    def clear(self) -> None:
        self._is_set = False

    def is_set(self) -> bool:
        return self._is_set

    def wait(self, timeout: float | None = None) -> bool:
        with self._clock._lock:
            if self._is_set:
                return True
            runner = self._clock._caller()
            self._waiters.append(runner)
            try:
                self._clock._block(runner, timeout)
            finally:
                timed_out = runner in self._waiters
                if timed_out:
                    self._waiters.remove(runner)
            return not timed_out
