"""The two rotation settings, which every monkey overwrites as it exits."""

import re
from collections.abc import Callable

from bot.device.shell import Shell

# In this order, so that the screen turns back at most once.
_NAMES = ("user_rotation", "accelerometer_rotation")


class RotationSettings:
    """Holds the values that the phone had when this was made."""

    def __init__(self, shell: Shell, notify: Callable[[str], None]) -> None:
        self._shell = shell
        self._notify = notify
        self._saved = self._read()

    def restore(self) -> None:
        if not self._saved:
            return
        self._shell.run(";".join(f"settings put system {name} {n}" for name, n in self._saved.items()))
        if self._saved.items() - self._read().items():
            self._saved = {}
            self._notify(
                "monkey turned auto-rotate on, and the phone refuses `settings put`, so set it back by hand. "
                'To allow it, turn on "USB debugging (Security settings)" or "Disable permission monitoring".'
            )

    def _read(self) -> dict[str, str]:
        outputs = {name: self._shell.run(f"settings get system {name}") for name in _NAMES}
        values = {name: re.search(r"^\d+$", output, re.MULTILINE) for name, output in outputs.items()}
        return {name: value[0] for name, value in values.items() if value}
