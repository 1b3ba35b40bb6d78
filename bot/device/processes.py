"""Finds processes on the phone."""

import re

from bot.device.shell import Shell

# Before this, plain `ps` lists every process.
_ALL_FLAG_API = 26


def find_pids(shell: Shell, api_level: int, name: str) -> list[str]:
    listing = shell.run("ps -A" if api_level >= _ALL_FLAG_API else "ps")
    return re.findall(rf"^\S+ +(\d+) .* {re.escape(name)} *$", listing, re.MULTILINE)
