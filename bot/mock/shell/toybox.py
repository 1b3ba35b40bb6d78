"""The small Unix tools."""

import re
import zlib

from bot.mock.shell.call import Call

_GZIP_CONTAINER = 31

_GZIP_S_PER_MB = 0.01


def echo(call: Call) -> int:
    return call.say(" ".join(call.arguments))


def cat(call: Call) -> int:
    if call.arguments == ["/proc/sys/kernel/random/boot_id"]:
        return call.say(str(call.android.boot_id))
    return call.fail(f"cat: {' '.join(call.arguments)}: No such file or directory")


def sleep(call: Call) -> int:
    if len(call.arguments) != 1 or not re.fullmatch(r"\d{1,6}\.?\d*|\.\d+", call.arguments[0]):
        return call.fail(f"sleep: Not a number '{' '.join(call.arguments)}'")
    call.pause(float(call.arguments[0]))
    return 0


def gzip(call: Call) -> int:
    done_s = call.android.uptime_s() + _GZIP_S_PER_MB * len(call.stdin) / 1e6
    packed = zlib.compress(call.stdin, 1, _GZIP_CONTAINER)
    call.pause_until(done_s)
    call.stdout(packed)
    return 0


def grep(call: Call) -> int:
    """Knows `-E`, `-F`, `-e`, `-i`, `-v` and `-m N`."""
    flags, patterns, limit = "", [], None
    arguments = iter(call.arguments)
    for argument in arguments:
        if argument.startswith("-m"):
            number = argument[2:] or next(arguments, "")
            limit = int(number) if number.isdecimal() else None
        elif argument.startswith("-"):
            flags += argument[1:]
        else:
            patterns.append(argument)
    if not patterns or set(flags) - set("EFeiv"):
        return call.fail("usage: grep [-EFiv] [-m MAX] [-e REGEX]... [REGEX]", status=2)
    if "F" in flags:
        patterns = [re.escape(pattern) for pattern in patterns]
    elif "E" not in flags:  # In a basic expression these signs stand for themselves.
        patterns = [re.sub(r"[|+?(){}]", r"\\\g<0>", pattern) for pattern in patterns]
    try:
        wanted = re.compile("|".join(patterns), re.IGNORECASE if "i" in flags else 0)
    except re.error as error:
        return call.fail(f"grep: bad regex: {error}", status=2)
    lines = bytes(call.stdin).decode(errors="replace").splitlines()
    found = [line for line in lines if bool(wanted.search(line)) != ("v" in flags)][:limit]
    return call.say(*found) if found else 1


def pidof(call: Call) -> int:
    pids = [str(pid) for pid, name in call.android.process_names().items() if name in call.arguments]
    return call.say(" ".join(pids)) if pids else 1


def ps(call: Call) -> int:
    """Android 8 began to need `-A` for other sessions' processes; before, it took `-A` for a name."""
    asks_for_all = bool({"-A", "-e", "-ef"} & set(call.arguments))
    shows_all = asks_for_all if call.android.settings.api >= 26 else not call.arguments
    names = call.android.process_names() if shows_all else {}
    return call.say(
        "USER           PID  PPID     VSZ    RSS WCHAN            ADDR S NAME",
        *(
            f"shell        {pid:5}     1 4321000  61000 0                   0 S {name}"
            for pid, name in names.items()
        ),
    )


def kill(call: Call) -> int:
    signals = [argument for argument in call.arguments if argument.startswith("-")]
    pids = [argument for argument in call.arguments if argument not in signals]
    if not pids:
        return call.fail("usage: kill [-s signame | -signum | -signame] { job | pid | pgrp } ...")
    status = 0
    for pid in pids:
        process = call.android.processes.get(int(pid)) if pid.isdecimal() else None
        if process is None:
            status = call.fail(f"/system/bin/sh: kill: {pid}: No such process")
        elif not {"-0", "-1", "-HUP"} & set(signals):  # Monkey ignores SIGHUP.
            process.kill()
    return status
