"""Typer's own headings and objections in the player's language. It has no catalogs, and no place for one."""

import re
from typing import Any

from tui.locale import later, tr
from tui.locale.wrapping import break_between_characters

HEADINGS = {
    "ARGUMENTS_PANEL_TITLE": later("Arguments"),
    "OPTIONS_PANEL_TITLE": later("Options"),
    "COMMANDS_PANEL_TITLE": later("Commands"),
    "REQUIRED_LONG_STRING": later("[required]"),
}
SENTENCES = (
    later("Show this message and exit."),
    later("Install completion for the current shell."),
    later("Show completion for the current shell, to copy it or customize the installation."),
    later("Usage: {line}"),
    later("No such option: {option} (Possible options: {others})"),
    later("No such option: {option}"),
    later("No such command {name}. Did you mean {others}?"),
    later("No such command {name}."),
    later("Missing argument {name}."),
    later("Missing option {option}."),
    later("Option {option} requires an argument."),
    later("Option {option} does not take a value."),
    later("Got unexpected extra argument(s) ({words})"),
    later("Invalid value for {option}: {cause}"),
    later("{value} is not in the range {range}."),
    later("{value} is not a valid int range."),
    later("{value} is not a valid int."),
    later("{value} is not a valid float range."),
    later("{value} is not one of {others}."),
    later("Path {path} is not readable."),
)
"""Each as Typer words it, and so also the pattern that finds it."""


def reworded(english: str) -> str:
    for sentence in SENTENCES:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(sentence))
        if found := re.fullmatch(pattern, english, re.DOTALL):
            return tr(sentence, **{name: reworded(value) for name, value in found.groupdict().items()})
    return english


def reword_help() -> None:
    from typer import rich_utils

    print_help = rich_utils.rich_format_help

    def print_reworded(*, obj: Any, ctx: Any, markup_mode: Any) -> None:
        usage = reworded(obj.get_usage(ctx))
        obj.get_usage = lambda _: usage
        for parameter in obj.get_params(ctx):
            parameter.help = parameter.help and reworded(parameter.help)
        print_help(obj=obj, ctx=ctx, markup_mode=markup_mode)

    break_between_characters()
    vars(rich_utils).update(
        {name: tr(heading) for name, heading in HEADINGS.items()},
        DEFAULT_STRING=tr("[default: {value}]", value="{}"),
        rich_format_help=print_reworded,
    )
