"""Starts an app by its package name, or the browser by a URL."""

import re
import shlex
from collections.abc import Callable

from bot.device.display import DEFAULT_DISPLAY
from bot.device.rotation_settings import RotationSettings
from bot.device.shell import Shell
from bot.errors import DeviceError, UsageError

_QUERY_API = 24
_LAUNCH_TIMEOUT_S = 30.0
_MAIN = "-a android.intent.action.MAIN"
_LAUNCHER = "-c android.intent.category.LAUNCHER"
_AM_ERROR = re.compile(r"^(Error|\S*Exception).*", re.MULTILINE)


def check_package(package: str) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", package, re.ASCII):
        raise UsageError(f"{package!r} is not a package name. `adb shell pm list packages` lists them.")


def launch(shell: Shell, api_level: int, package: str, notify: Callable[[str], None]) -> None:
    """As its icon would: an app that is running comes to the front as it was left."""
    missing = DeviceError(f"{package} is not installed, or has no icon. See `adb shell pm list packages`.")
    if api_level < _QUERY_API:
        rotation = RotationSettings(shell, notify)
        output = shell.run(f"monkey -p {package} {_LAUNCHER} 1", _LAUNCH_TIMEOUT_S)
        rotation.restore()
        if "Events injected" not in output:
            raise missing
        return
    listed = shell.run(f"cmd package query-activities --brief {_MAIN} {_LAUNCHER} {package}")
    if not (activities := re.findall(rf"^\s*{re.escape(package)}/(\S+)$", listed, re.MULTILINE)):
        raise missing
    component = shlex.quote(f"{package}/{max(activities, key=lambda name: _likeness(name, package))}")
    output = shell.run(f"am start -W {_MAIN} {_LAUNCHER} -n {component}", _LAUNCH_TIMEOUT_S)
    if complaint := _AM_ERROR.search(output):
        raise DeviceError(f"{package} would not start ({complaint[0]}). Open it on the phone.")


def open_url(shell: Shell, url: str, logical_display_id: int) -> None:
    """Open `url` in the default browser, without waiting for it to load."""
    display = "" if logical_display_id == DEFAULT_DISPLAY else f" --display {logical_display_id}"
    output = shell.run(f"am start{display} -a android.intent.action.VIEW -d {shlex.quote(url)}")
    if error := _AM_ERROR.search(output):
        raise DeviceError(f"The phone opened no browser ({error[0]}). Install or enable one.")


def _likeness(activity: str, package: str) -> int:
    """A debug build's tools have icons too. The app's own activity is named most like its package."""
    name = package + activity if activity.startswith(".") else activity
    return len(set(name.split(".")) & set(package.split(".")))
