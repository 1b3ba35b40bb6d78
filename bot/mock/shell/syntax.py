"""Splits a command line into pipelines. Words keep their quotes until they are expanded."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""[ \t]*(?:
        (?P<redirect>[12]?>\s*(?:/dev/null|&[12]))
      | (?P<operator>&&|\|\||[;|&\n])
      | (?P<word>(?:'[^']*'|"[^"]*"|\$\([^()]*\)|\\.|[^\s;|&<>()'"\\])+)
    )""",
    re.VERBOSE,
)


class ShellSyntaxError(Exception):
    pass


@dataclass(slots=True)
class Command:
    """Each redirection is a descriptor and its target: `/dev/null`, `&1` or `&2`."""

    words: list[str] = field(default_factory=list)
    redirections: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class Pipeline:
    """`condition` is the operator before it: `&&`, `||`, or anything else for "always"."""

    condition: str
    commands: list[Command] = field(default_factory=lambda: [Command()])
    background: bool = False


def parse(script: str) -> list[Pipeline]:
    script = script.strip()
    pipelines = [Pipeline(";")]
    position = 0
    while position < len(script):
        token = _TOKEN.match(script, position)
        command = pipelines[-1].commands[-1]
        if token is None or (token["operator"] not in (None, "\n") and not command.words):
            raise ShellSyntaxError(f"syntax error: unexpected '{script[position:].split()[0]}'")
        position = token.end()
        if token["word"]:
            command.words.append(token["word"])
        elif token["redirect"]:
            descriptor, _, target = token["redirect"].partition(">")
            command.redirections.append((int(descriptor or 1), target.strip()))
        elif token["operator"] == "|":
            pipelines[-1].commands.append(Command())
        elif command.words:
            pipelines[-1].background = token["operator"] == "&"
            pipelines.append(Pipeline(token["operator"]))
    last = pipelines[-1]
    if not last.commands[-1].words and (len(last.commands) > 1 or last.condition in ("&&", "||")):
        raise ShellSyntaxError("syntax error: unexpected EOF")
    return [pipeline for pipeline in pipelines if pipeline.commands[0].words]
