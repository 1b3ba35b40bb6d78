"""Time and threads, behind one interface so that a round can also run on simulated time.

Code that may run on simulated time blocks only through its `Clock`: never on `time.sleep`,
a queue or a lock held across a wait.
"""

import threading
import time
from collections.abc import Callable
from typing import Protocol

_POLL_INTERVAL_S = 0.02


class Signal(Protocol):
    """A flag that threads can wait for, like `threading.Event`."""

    def set(self) -> None: ...

    def clear(self) -> None: ...

    def is_set(self) -> bool: ...

    def wait(self, timeout: float | None = None) -> bool: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since an arbitrary moment; never goes back."""

    def sleep(self, seconds: float) -> None: ...

    def signal(self) -> Signal: ...

    def spawn(self, work: Callable[[], None], name: str) -> Signal:
        """Run `work` in the background. The signal is set when it has ended."""


def wait_until[Result](clock: Clock, poll: Callable[[], Result], timeout_s: float) -> Result:
    """Return the first true result of `poll`, or its last result once `timeout_s` has passed."""
    deadline_s = clock.now() + timeout_s
    while not (result := poll()) and clock.now() < deadline_s:
        clock.sleep(_POLL_INTERVAL_S)
    return result


class SystemClock:
    """Real time and real threads."""

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(max(0.0, seconds))

    def signal(self) -> Signal:
        return threading.Event()

    def spawn(self, work: Callable[[], None], name: str) -> Signal:
        ended = threading.Event()

        def run() -> None:
            try:
                work()
            finally:
                ended.set()

        threading.Thread(target=run, name=name, daemon=True).start()
        return ended
