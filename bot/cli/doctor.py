"""`wordswipe doctor`: checks all that play depends on."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

import typer

from bot.cli import options
from bot.cli.options import notify
from bot.clock import SystemClock
from bot.device import phone
from bot.games.catalogue import Catalogue
from bot.play.checkup import Checkup, Finding, Health
from bot.vision.reader import Reader

RunsTouchTest = Annotated[
    bool,
    options.option(
        "--touch-test",
        None,
        "Open a page in the phone's browser, and measure each touch method on it. With --window, which then "
        "needs no title, use this computer's browser.",
    ),
]


def doctor(
    device: options.DeviceOptions, touch_test: RunsTouchTest = False, as_json: options.Json = False
) -> None:
    """Times each check. It touches nothing without --touch-test."""
    run = _run_touch_test if touch_test else _run_checks
    report = run(device, Reader(Catalogue(notify)), (lambda _: None) if as_json else _print_finding)
    if as_json:
        print(json.dumps(report))
    raise typer.Exit(0 if report["ok"] else 1)


def _print_finding(finding: Finding) -> None:
    print(f"{finding.verdict:<8} {finding.check:<10}{finding.ms:>6.0f} ms  {finding.detail}", flush=True)


def _run_checks(
    device: options.DeviceOptions, reader: Reader, on_finding: Callable[[Finding], None]
) -> dict[str, object]:
    findings = []
    for finding in Checkup(SystemClock(), reader, device.connect).run(device.window is not None):
        findings.append(finding)
        on_finding(finding)
    is_healthy = all(finding.verdict is not Health.FAILED for finding in findings)
    return {"ok": is_healthy, "checks": [asdict(finding) for finding in findings]}


def _run_touch_test(
    device: options.DeviceOptions, reader: Reader, on_finding: Callable[[Finding], None]
) -> dict[str, object]:
    # Imported here, because the other checks need no web server.
    from bot.report.run_reporter import StopSignals
    from bot.touch_test.runner import TouchTest

    test = TouchTest(SystemClock(), reader, notify, on_finding)
    with StopSignals():
        if device.window is None:
            test.run_on_phone(lambda: phone.connect(device.serial, SystemClock(), notify, device.display))
        else:
            test.run_on_computer()
    return asdict(test.report)
