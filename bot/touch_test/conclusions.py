"""Turns the results of the touch methods into verdicts, remedies and the choice of a method."""

from collections.abc import Sequence
from math import hypot, inf

from bot.play.checkup import Health
from bot.touch_test.methods import MethodResult, Status

# A method later in the usual order must be this much faster, because one lost tile changes a result.
_MIN_SPEEDUP = 1.5

_PHONE_REMEDIES = {
    Status.OFF_TARGET: (
        "Turn off magnification and one-handed mode, and undo any changed resolution with "
        "`adb shell wm size reset`."
    ),
    Status.NO_TOUCHES: (
        'In Developer options, turn on "USB debugging (Security settings)" on Xiaomi, or "Disable permission '
        'monitoring" on Oppo and Realme, then reboot. With several displays, pass --display.'
    ),
    Status.LOSES_TILES: "Close other apps, and turn off battery saver and any accessibility gestures.",
}
_WINDOW_REMEDIES = {
    Status.OFF_TARGET: "Move the browser to the main display, and set that display's scaling to 100%.",
    Status.NO_TOUCHES: "Allow your terminal to control the mouse, and run the browser as the same user.",
    Status.LOSES_TILES: "Close other programs, and turn off any mouse gestures in the browser.",
}


def choose_best_method(results: Sequence[MethodResult]) -> MethodResult | None:
    """Return the first of `results` that works and is nearly as fast as any other."""
    min_tile_ms = min((result.tile_ms for result in results if result.tile_ms), default=inf)
    return next(
        (result for result in results if result.tile_ms and result.tile_ms < _MIN_SPEEDUP * min_tile_ms), None
    )


def describe_method(result: MethodResult) -> tuple[Health, str]:
    x, y = result.offset_px or (0, 0)
    arrival = f"touches arrive {hypot(x, y):.0f} px off"
    match result.status:
        case Status.WORKS:
            return Health.OK, f"{arrival}; no tile lost at {result.tile_ms:g} ms a tile"
        case Status.OFF_TARGET:
            return Health.FAILED, f"{arrival} (x {x:+}, y {y:+})"
        case Status.LOSES_TILES:
            last = result.trials[-1]
            return (
                Health.WARNING,
                f"{arrival}; {last.lost_count} of {last.tile_count} tiles lost at {last.tile_ms:g} ms",
            )
        case Status.NO_TOUCHES:
            return Health.WARNING, "no touch arrives"
        case Status.ERROR:
            return Health.WARNING, str(result.error)


def summarise_methods(results: Sequence[MethodResult], is_phone: bool) -> tuple[Health, str]:
    remedies = _PHONE_REMEDIES if is_phone else _WINDOW_REMEDIES
    best, statuses = choose_best_method(results), {result.status for result in results}
    if Status.OFF_TARGET in statuses:
        alternative = f" Until then, play uses {best.method}, whose touches land correctly." if best else ""
        return Health.FAILED, f"Touches land off their tiles. {remedies[Status.OFF_TARGET]}{alternative}"
    if best:
        return Health.OK, f"{best.method} is best, at {best.tile_ms:g} ms a tile"
    if Status.LOSES_TILES in statuses:
        return Health.FAILED, f"No touch method works: swipes lose tiles. {remedies[Status.LOSES_TILES]}"
    if Status.NO_TOUCHES in statuses:
        return Health.FAILED, f"No touch method works: no touch arrives. {remedies[Status.NO_TOUCHES]}"
    return Health.FAILED, f"No touch method works. {results[-1].error}"
