"""The programs that find, start and stop an app: `cmd package` and `am`."""

from bot.mock.android import Android
from bot.mock.shell.call import Call

LAUNCHER_ACTIVITY = ".Main$Launcher"
_DEBUG_ACTIVITY = "leakcanary.internal.activity.LeakLauncherActivity"
_CHOOSER = "android/com.android.internal.app.ResolverActivity"
_MATCH = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false"


def cmd(call: Call) -> int:
    found = _launchers(call.android) if call.arguments[-1:] == [call.android.package] else []
    match call.arguments:
        case ["package", "resolve-activity", "--brief", *_] if found:
            return call.say(_MATCH, _CHOOSER if len(found) > 1 else found[0])
        case ["package", "resolve-activity", *_]:
            return call.say("No activity found")
        case ["package", "query-activities", "--brief", *_] if found:
            entries = (f"  Activity #{index}:\n    {_MATCH}\n    {each}" for index, each in enumerate(found))
            return call.say(f"{len(found)} activities found:", *entries)
        case ["package", "query-activities", *_]:
            return call.say("No activities found")
    return call.fail(f"cmd: Can't find service: {' '.join(call.arguments)}", status=20)


def am(call: Call) -> int:
    match call.arguments:
        case ["force-stop", package]:
            if package == call.android.package:
                call.android.stop_app()
            return 0
        case ["start", *_] if url := call.option("-d"):
            call.say(f"Starting: Intent {{ act=android.intent.action.VIEW dat={url} }}")
            if not call.android.open_url:
                return call.fail("Error: Activity not started, unable to resolve Intent")
            call.android.open_url(url)
            return 0
        case ["start", *_] if component := call.option("-n"):
            call.say(f"Starting: Intent {{ cmp={component} }}")
            if component not in _launchers(call.android):
                return call.fail("Error type 3", f"Error: Activity class {{{component}}} does not exist.")
            if component.endswith(LAUNCHER_ACTIVITY):
                call.android.start_app()
            return call.say("Status: ok", "Complete")
    return call.fail(f"Unknown command: {' '.join(call.arguments)}", status=255)


def _launchers(android: Android) -> list[str]:
    others = [_DEBUG_ACTIVITY] if android.settings.second_launcher else []
    return [f"{android.package}/{activity}" for activity in (*others, LAUNCHER_ACTIVITY)]
