"""The `namelink` command. Each command's file parses, calls the library and prints.

Those files import the library inside their functions, so that `--help` loads none of it.
"""

import atexit
import gc
import os
import sys
import warnings
from importlib import import_module
from io import TextIOWrapper

import typer

from indexer.errors import InputError

COMMANDS = "demo index info search verify link apply match rank expand cluster network bench train methods"


def make_app() -> typer.Typer:
    app = typer.Typer(
        help="Work out which names mean the same thing, with a local web crawl as evidence.",
        epilog="Example: namelink demo",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)
    asked = [name for name in sys.argv[1:2] if name in COMMANDS.split()]
    for name in asked or COMMANDS.split():
        app.command(name)(import_module(f"{__name__}.{name}").command)
    return app


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(100_000)  # commands make millions of objects and few cycles
    atexit.register(gc.freeze)
    warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
    try:
        make_app()(prog_name="namelink")
    except InputError as error:
        _fail(str(error), getattr(error, "exit_code", 2))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)


def _fail(message: str, code: int) -> None:
    print(f"namelink: {message}", file=sys.stderr)
    raise SystemExit(code)
