"""How a function becomes a subcommand: its groups of options, its `--help`, and its words for a bad value."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any

import typer
from typer.core import TyperCommand

"""A dataclass whose fields are options."""

_REWORDINGS = {
    r".*valid integer.*": "it must be a whole number",
    r".*valid (number|float).*": "it must be a number",
    r"Input should be greater than or equal to": "it must be at least",
    r"Input should be less than or equal to": "it must be at most",
    r"Input should be": "it must be",
    r"Value error, ": "",
}


def flattened(function: Callable[..., None]) -> Callable[..., None]:
    """The function as Typer needs it, with each field of a `Group` as a parameter of its own."""
    own, flat = signature(function).parameters.values(), []
    for each in own:
        if is_dataclass(each.annotation):
            flat += [
                Parameter(field.name, Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type)
                for field in fields(each.annotation)
            ]
        else:
            flat.append(each.replace(kind=Parameter.KEYWORD_ONLY))

    @functools.wraps(function)
    def run(**arguments: Any) -> None:
        function(
            *(arguments[p.name] if p.name in arguments else grouped(p.annotation, arguments) for p in own)
        )

    run.__dict__["__signature__"] = Signature(flat)
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def grouped[Group](group: type[Group], arguments: Mapping[str, Any]) -> Group:
    return group(**{name: arguments[name] for name in signature(group).parameters})


class Command(TyperCommand):
    """An option's heading is its `rich_help_panel`, which Typer itself uses only in its rich help."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                heading = getattr(parameter, "rich_help_panel", None)
                plain = "Arguments" if parameter.param_type_name == "argument" else "Options"
                sections.setdefault(heading or plain, []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            for pattern, ours in _REWORDINGS.items():
                error.message = re.sub(f"^{pattern}", ours, error.message)
            error.message += "." * (error.message[-1:] not in ".?")
            raise
