import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.mock.clock import DeadlockError, SimulatedClock


@given(st.lists(st.lists(st.integers(0, 5), max_size=4), max_size=4))
def test_threads_wake_in_order_of_time_each_at_its_own_moment(naps):
    clock, woken = SimulatedClock(), []

    def sleeper(name):
        for seconds in naps[name]:
            clock.sleep(seconds)
            woken.append((clock.now(), name))

    for ended in [clock.spawn(lambda name=name: sleeper(name), "sleeper") for name in range(len(naps))]:
        assert ended.wait()
    assert [at for at, _ in woken] == sorted(at for at, _ in woken)
    assert sorted(woken) == sorted(
        (sum(own[: n + 1]), name) for name, own in enumerate(naps) for n in range(len(own))
    )


def test_a_spawned_thread_runs_only_while_its_creator_waits():
    clock, ran = SimulatedClock(), []
    clock.spawn(lambda: ran.append(clock.now()), "worker")
    time.sleep(0.01)
    assert (ran, clock.now()) == ([], 0)
    clock.sleep(0)
    assert ran == [0]


def test_a_signal_wakes_its_waiter_early_and_the_time_out_is_forgotten():
    clock = SimulatedClock()
    flag = clock.signal()
    clock.spawn(lambda: (clock.sleep(2), flag.set(), flag.clear()), "setter")
    assert not flag.wait(1)
    assert flag.wait(5)
    assert clock.now() == 2
    clock.sleep(10)
    assert clock.now() == 12


def test_a_deadlock_is_raised_and_the_clock_goes_on():
    clock = SimulatedClock()
    never = clock.signal()
    ended = clock.spawn(never.wait, "stuck")
    with pytest.raises(DeadlockError):
        ended.wait()
    never.set()
    assert ended.wait()


def test_a_thread_from_elsewhere_may_not_wait():
    clock = SimulatedClock()
    with ThreadPoolExecutor() as outsiders, pytest.raises(RuntimeError, match="Only the clock's creator"):
        outsiders.submit(clock.sleep, 1).result()


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs a signal aimed at one thread")
def test_ctrl_c_reaches_the_creator_and_the_clock_goes_on():
    clock, creator = SimulatedClock(), threading.get_ident()
    stop = clock.signal()

    def interrupt():
        time.sleep(0.2)  # Python misses a signal that comes just as a thread begins to wait for a lock.
        signal.pthread_kill(creator, signal.SIGINT)
        while not stop.wait(0.001):
            time.sleep(0.001)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        ended = clock.spawn(interrupt, "interrupter")
        with pytest.raises(KeyboardInterrupt):
            clock.sleep(5)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert clock.now() < 5
    stop.set()
    assert ended.wait()
