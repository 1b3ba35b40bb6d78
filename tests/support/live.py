"""Runs the real command against the mock behind a real adb server, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from bot.clock import SystemClock
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings
from tests.support.adb_server import connected


class Run:
    """One `wordswipe` process. `launched_s` is on the same scale as the game's log."""

    def __init__(self, phone, server, arguments):
        self.phone, self.server = phone, server
        self.launched_s = phone.now_s()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "bot", *map(str, arguments)],
            # With no adb program to run, the bot can't start a server that isn't private.
            env=os.environ | server.environment | {"WORDSWIPE_ADB": "no-such-adb"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def finish(self, timeout_s=60):
        self.out, self.err = self.process.communicate(timeout=timeout_s)
        self.code = self.process.returncode
        self.phone.sync()
        self.left_clean = not self.phone.finger_down and not self.phone.android.processes
        return self

    @property
    def summary(self):
        """The last round's, from `--json`."""
        assert self.out, self.err
        return json.loads(self.out.splitlines()[-1])


@contextmanager
def running(game, *arguments, **settings):
    with MockPhone(game, SystemClock(), PhoneSettings(**settings)) as phone, connected(phone) as server:
        run = Run(phone, server, arguments)
        try:
            yield run
        finally:
            run.process.kill()
            run.process.communicate()


def play(game, *arguments, timeout_s=60, **settings):
    with running(game, "play", "--json", *arguments, **settings) as run:
        return run.finish(timeout_s)
