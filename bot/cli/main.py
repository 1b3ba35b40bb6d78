"""The entry point: picks the subcommand, and turns errors into one message and an exit code."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from bot.cli.subcommands import COMMANDS, LazyGroup, load_command, register_command
from bot.errors import UsageError, WordswipeError
from bot.progress import enable_progress


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"wordswipe {version('wordswipe')}")
        raise typer.Exit


def _wordswipe(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Read, solve and play letter games. With no phone at hand, try `wordswipe demo`.

    Any option can have a default in config.toml; `wordswipe games` says where that goes.
    """


def _run(arguments: Sequence[str]) -> None:
    """Only the subcommand being run is imported, so that each starts quickly."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    app = typer.Typer(
        cls=LazyGroup if name is None else None,
        no_args_is_help=True,
        add_completion=name is None,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_wordswipe)
    if name is None:
        app(args=list(arguments), prog_name="wordswipe")
        return
    from bot.cli.arguments import expand_wildcards, supply_window_title
    from bot.cli.settings import Invocation

    invocation = Invocation(load_command(name), supply_window_title(arguments[1:]))
    if sys.platform == "win32":
        flags_with_value = {f"--{flag}" for flag, option in invocation.options.items() if not option.is_flag}
        invocation.typed = expand_wildcards(invocation.typed, flags_with_value)
    register_command(app, name, invocation.command())
    with enable_progress():
        app(args=[name, *invocation.typed], prog_name="wordswipe", obj=invocation)


def _report_error(error: WordswipeError) -> None:
    # Imported here, because `--help` and `--version` need neither.
    from bot.cli.options import notify
    from bot.games.toml_text import CONTROL_CHARACTERS

    lines = (CONTROL_CHARACTERS.sub(" ", line) for line in f"Error: {error}".split("\n"))
    notify("\n".join(lines))


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, or this is pythonw.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):  # An old console must not crash on an Ñ.
            stream.reconfigure(errors="backslashreplace")


def _abandon_output() -> None:
    """Python would otherwise try again at exit to write what is left, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    arguments = arguments[1:] if arguments[:1] == ["--"] else arguments
    # A short command spends a sixth of its time sweeping objects that imports made, and again at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Our matrices are small. More threads gain nothing, and spin on the cores that capture needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        try:
            _run(arguments)
        finally:
            sys.stdout.flush()
    except WordswipeError as error:
        _report_error(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        _abandon_output()
        sys.exit(1)
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _abandon_output()
            sys.exit("Error: Can't write the result: the disk is full. Free some space, or write elsewhere.")
        if os.environ.get("WORDSWIPE_DEBUG"):
            raise
        print(
            f"Error: wordswipe failed unexpectedly ({type(error).__name__}: {error}). "
            "Run it again with WORDSWIPE_DEBUG=1 set, and report what it prints.",
            file=sys.stderr,
        )
        sys.exit(1)
