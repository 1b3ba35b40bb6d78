"""The programs that report and change the system's state: getprop, wm and settings."""

from bot.mock.app import SCREEN_DP
from bot.mock.settings import ANDROID_VERSIONS
from bot.mock.shell.call import Call

PRODUCT = {"ro.product.name": "mock", "ro.product.model": "Mock Phone", "ro.product.device": "mock"}


def getprop(call: Call) -> int:
    api = call.android.settings.api
    properties = {
        "ro.build.version.release": ANDROID_VERSIONS[api],
        "ro.build.version.sdk": str(api),
        "ro.product.manufacturer": "wordswipe",
        **PRODUCT,
        "ro.serialno": "MOCK0001",
    }
    if not call.arguments:
        return call.say(*(f"[{name}]: [{value}]" for name, value in properties.items()))
    name, default, *_ = *call.arguments, ""
    return call.say(properties.get(name, default))


def wm(call: Call) -> int:
    both = {"Physical": call.android.settings.size, "Override": call.android.settings.override_size}
    sizes = [(kind, size) for kind, size in both.items() if size]
    match call.arguments:
        case ["size"]:
            return call.say(*(f"{kind} size: {width}x{height}" for kind, (width, height) in sizes))
        case ["density"]:
            return call.say(
                *(f"{kind} density: {round(160 * min(size) / SCREEN_DP)}" for kind, size in sizes)
            )
    return call.fail(f"Unknown command: {' '.join(call.arguments)}")


def settings(call: Call) -> int:
    stored = call.android.system_settings
    match call.arguments:
        case ["get", "system", name]:
            return call.say(stored.get(name, "null"))
        case ["get", "secure", "navigation_mode"] if call.android.settings.api >= 29:
            return call.say("2" if call.android.settings.gesture_navigation else "0")
        case ["put" | "delete", *_] if call.android.settings.refuses_settings:
            denial = "com.android.shell was not granted this permission: android.permission.WRITE_SETTINGS."
            return call.fail(f"java.lang.SecurityException: {denial}", status=255)
        case ["get", "secure" | "global", _]:
            return call.say("null")
        case ["put", "system", name, value]:
            stored[name] = value
            return 0
        case ["delete", "system", name]:
            return call.say(f"Deleted {int(stored.pop(name, None) is not None)} rows")
    return call.fail(f"Invalid command: {' '.join(call.arguments)}")
