"""`dumpsys`, for the services that tell what is on the screen."""

from datetime import datetime, timedelta

from bot.mock.android import Android
from bot.mock.app import SHADE_TITLE, ExitReason
from bot.mock.shell.call import Call

_SWITCHED_ON = datetime(2025, 1, 1, 9, 41)
_REASONS = {ExitReason.CRASH: "APP CRASH(EXCEPTION)", ExitReason.USER_REQUESTED: "USER REQUESTED"}


def dumpsys(call: Call) -> int:
    android = call.android
    match call.arguments:
        case ["window"]:
            return call.say(*_last_hang(android), *_policy(android), *_focus(android))
        case ["window", "displays"]:
            focus = _focus(android) if android.settings.api >= 29 else []
            return call.say("WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)", *focus)
        case ["input"]:
            return call.say(*_input(android))
        case ["window", "policy"]:
            return call.say(*_policy(android))
        case ["window", "windows"]:
            focus = _focus(android) if android.settings.api < 29 else []
            return call.say("WINDOW MANAGER WINDOWS (dumpsys window windows)", *focus)
        case ["power"]:
            wakefulness = "Asleep" if android.asleep else "Awake"
            return call.say("POWER MANAGER (dumpsys power)", "", f"  mWakefulness={wakefulness}")
        case ["activity", "activities"]:
            return call.say(*_activities(android))
        case ["activity", "exit-info", package] if android.settings.api >= 30:
            return call.say(*_exits(android, package))
        case ["activity", "exit-info", *_]:
            return call.say("Bad activity command, or no activities match: exit-info", "Use -h for help.")
        case ["SurfaceFlinger", "--display-id"]:
            return call.say(*_displays(android))
    return call.fail(f"Can't find service: {' '.join(call.arguments)}", status=0)


def _activity(android: Android) -> str:
    package = android.window().package
    return f"{package}/{package}.MainActivity"


def _policy(android: Android) -> list[str]:
    return [
        "WINDOW MANAGER POLICY STATE (dumpsys window policy)",
        "    KeyguardStateMonitor",
        f"      mIsShowing={str(android.locked).lower()}",
    ]


def _focus(android: Android) -> list[str]:
    package, _, title = android.window()
    if android.locked or title == SHADE_TITLE:
        title = SHADE_TITLE if android.settings.api >= 30 else "StatusBar"
    focus = "null" if android.asleep else f"Window{{5e1c2a7 u0 {title or _activity(android)}}}"
    app = f"ActivityRecord{{8d03b6f u0 {package}/.MainActivity t42}}"
    if android.settings.api < 30:
        app = f"AppWindowToken{{3f2a9c1 token=Token{{b47e0d2 {app}}}}}"
    lines = []
    for index, number in reversed(list(enumerate(android.logical_display_ids))):
        window, activity = (focus, app) if index == android.settings.game_display else ("null", "null")
        lines += [
            f"  Display: mDisplayId={number} rootTasks=1",
            f"  mCurrentFocus={window}",
            f"  mFocusedApp={activity}",
        ]
    return lines


def _last_hang(android: Android) -> list[str]:
    heading = "WINDOW MANAGER LAST ANR (dumpsys window lastanr)"
    if not (package := android.settings.hung_app):
        return [heading, "  <no ANR has occurred since boot>"]
    return [heading, f"  mCurrentFocus=Window{{77b01e4 u0 {package}/{package}.MainActivity}}"]


def _input(android: Android) -> list[str]:
    android.deliver_touches()
    panel, now = android.panel(), android.clock.now()
    names = ["touchscreen", *(name for name, since in android.input_devices.copy().values() if since <= now)]
    geometry = (
        f"orientation={panel.rotation}, logicalFrame={[0, 0, *panel.picture]}, "
        f"physicalFrame={panel.box}, deviceSize={list(panel.size)}"
    )
    viewports = [
        f"      Viewport {'EXTERNAL' if number else 'INTERNAL'}: displayId={number}, "
        f"uniqueId=local:{physical}, port={number}, {geometry}, isActive=[1]"
        for number, physical in zip(android.logical_display_ids, android.display_ids, strict=True)
    ]
    return [
        "INPUT MANAGER (dumpsys input)",
        f"Input Reader State (Nums of device: {len(names)}):",
        *(f"  Device {number}: {name}" for number, name in enumerate(names, 2)),
        "    Viewports:",
        *(viewports if android.settings.api >= 29 else [f"      Viewport: displayId=0, {geometry}"]),
    ]


def _activities(android: Android) -> list[str]:
    record = f"ActivityRecord{{8d03b6f u0 {_activity(android)} t42}}"
    field = "topResumedActivity=" if android.settings.api >= 33 else "mResumedActivity: "
    resumed = (
        [] if android.asleep or android.locked else [f"    {field}{record}", f"  ResumedActivity: {record}"]
    )
    return ["ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)", *resumed]


def _exits(android: Android, package: str) -> list[str]:
    lines = ["ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)"]
    exits = android.app_exits() if package == android.package else {}
    if exits:
        lines += [f"  package: {package}", "    Historical Process Exit for uid=10190"]
    for index, (pid, each) in enumerate(reversed(exits.items())):
        when = (_SWITCHED_ON + timedelta(seconds=each.at_s)).isoformat(" ", "milliseconds")
        reason = f"{each.reason} ({_REASONS[each.reason]})"
        lines += [
            f"        ApplicationExitInfo #{index}:",
            f"          timestamp={when} pid={pid} realUid=10190 packageUid=10190 definingUid=10190 user=0",
            f"          process={package} reason={reason} subreason=0 (UNKNOWN) status=0",
            f"          importance={100 if each.was_in_front else 400} pss=0.00 rss=0.00 trace=null",
        ]
    return lines


def _displays(android: Android) -> list[str]:
    if android.settings.api < 29:  # The flag is unknown, so the general dump is printed.
        return ["Build configuration: [sf] [libui] [libgui]"]
    physical_lines = [
        f'Display {number} (HWC display {index}): port={index} pnpId=GGL displayName="Panel {index}"'
        for index, number in enumerate(android.display_ids)
    ]
    virtual_lines = [
        f'Display {number} (Virtual display): displayName="ScreenRecorder"'
        for number in android.list_virtual_display_ids()
    ]
    return physical_lines + virtual_lines
