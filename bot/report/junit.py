"""A run as JUnit XML, which CI services display: one case for each round."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from bot.play.result import Ending
from bot.report.runs import RoundSummary

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_report(rounds: Sequence[RoundSummary], name: str) -> bytes:
    """A round that could not be played is an `error`, and one that fell short or crashed is a `failure`.

    The report's `name` sets its cases apart from another's: GitLab keeps only the first of a name.
    """
    root = ElementTree.Element("testsuites", name="wordswipe")
    suite = ElementTree.SubElement(root, "testsuite", name="wordswipe play")
    suite.extend([_case(each, f"wordswipe.{name}") for each in rounds])
    totals = {
        "tests": str(len(rounds)),
        "failures": str(len(suite.findall("*/failure"))),
        "errors": str(len(suite.findall("*/error"))),
        "time": f"{sum(each.seconds for each in rounds):.2f}",
    }
    root.attrib |= totals
    suite.attrib |= totals | {"skipped": str(len(suite.findall("*/skipped")))}
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{_NOT_XML.sub("?", text)}\n'.encode()


def _case(summary: RoundSummary, classname: str) -> ElementTree.Element:
    case = ElementTree.Element(
        "testcase", classname=classname, name=f"round {summary.number}", time=f"{summary.seconds:.2f}"
    )
    if summary.failures:
        kind = "error" if summary.ending in (None, Ending.FAILED) else "failure"
        ElementTree.SubElement(case, kind, message=" ".join(summary.failures)).text = "\n".join(
            summary.failures
        )
    elif summary.ending in (None, Ending.INTERRUPTED, Ending.DRY_RUN):
        ElementTree.SubElement(case, "skipped", message=summary.ending or "stopped before it started")
    # Jenkins and GitLab show a file that is named in this way.
    attachment = f"[[ATTACHMENT|{summary.last_frame}]]" if summary.last_frame else ""
    if output := "\n".join(filter(None, (" ".join(summary.rows), summary.log, attachment))):
        ElementTree.SubElement(case, "system-out").text = output
    return case
