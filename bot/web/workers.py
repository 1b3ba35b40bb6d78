"""The threads that read and solve, in separate pools so that a costly request delays no cheap one."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf

from bot.cancellation import SearchCancelledError, run_cancellable

_MAX_QUICK_SEARCH_CPU_S = 0.2  # A 5×5 board takes a tenth of this.


class WorkerPool:
    """Threads with a first-in, first-out queue. Work stops when the task that awaits it is cancelled."""

    def __init__(self, name: str, thread_count: int) -> None:
        self._executor = ThreadPoolExecutor(thread_count, name)

    def start(self, function: Callable[[], None]) -> None:
        """Call `function` in the background, and ignore its errors."""
        self._executor.submit(function)

    async def run[Result](self, function: Callable[[], Result], max_cpu_s: float = inf) -> Result:
        """Call `function` on a thread. A search in it raises `SearchCancelledError` after `max_cpu_s`."""
        abandoned = threading.Event()

        def run_function() -> Result:
            deadline_s = time.thread_time() + max_cpu_s
            return run_cancellable(function, lambda: abandoned.is_set() or time.thread_time() > deadline_s)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, run_function)
        finally:
            abandoned.set()


class Workers:
    """One pool for each kind of work.

    `documents` has one thread: that bounds the memory of decoding, and PDFium is not thread-safe.
    """

    def __init__(self) -> None:
        self.screenshots = WorkerPool("screenshots", 2)
        self.documents = WorkerPool("documents", 1)
        self._quick_searches = WorkerPool("quick-searches", 2)
        self._slow_searches = WorkerPool("slow-searches", 1)

    async def run_search[Result](self, function: Callable[[], Result]) -> Result:
        """A search's cost is not known in advance, so one that proves slow starts again in its own queue."""
        try:
            return await self._quick_searches.run(function, _MAX_QUICK_SEARCH_CPU_S)
        except SearchCancelledError:
            pass  # Leaving the handler frees the traceback, which holds the search's memory.
        return await self._slow_searches.run(function)
