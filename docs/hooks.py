"""What the site adds to the manual's Markdown, which stays readable in the repository."""

import argparse
import inspect
import re
from html import escape
from itertools import cycle
from operator import attrgetter
from typing import Any

from mkdocs.structure.files import File, Files

import fastnono
from fastnono._cli import parser_of

OUTSIDE = re.compile(r"\[([^]]+)\]\(\.\./([^)]+)\)")
# An item of a list that names a function or a command, perhaps with a summary.
ITEM = re.compile(r"(?m)^- `([\w.]+)`(?:: .*)?$")
COMMAND_LIST = re.compile(r"(?ms)^## Commands$.*?(?=^## |\Z)")

# The puzzle to play. No page of the site shows it.
TEAPOT = """
.......#.......
......###......
....#######....
...............
##..#######.##.
.#.#########..#
.#.#########..#
.###########..#
..############.
...#########...
....#######....
..###########..
"""


def on_files(files: Files, config: Any) -> None:
    """Adds a puzzle to play, with a link back to the manual."""
    puzzle = fastnono.Puzzle.from_grid(TEAPOT, metadata={"title": "Teapot"})
    before, body, after = fastnono.render(puzzle, format="html").partition("<body>")
    assert body, "the page to play has no place for the link"
    link = '<nav><a href="index.html">&larr; The fastnono manual</a></nav>'
    files.append(File.generated(config, "play.html", content=before + body + link + after))


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Turns each name into its docstring, each command into its help, and a link into its path."""
    if page.file.src_uri == "api.md":
        markdown = ITEM.sub(lambda item: reference(item[1]), markdown)
    if page.file.src_uri == "command-line.md":
        markdown = COMMAND_LIST.sub(
            lambda section: ITEM.sub(lambda item: command_help(item[1]), section[0]), markdown
        )
    return OUTSIDE.sub(r"\1 (`\2`)", markdown)


def on_page_content(html: str, **_: Any) -> str:
    """Adds the marks that site.css needs for code and for tables."""
    html = re.sub(r"(?<!<pre>)<code>[^<]*</code>", with_whole_words, html)
    return re.sub(r"(?s)<table>.*?</table>", with_headings_in_cells, html)


def with_whole_words(code: re.Match[str]) -> str:
    """Marks the words that a browser would break after a hyphen."""
    return re.sub(r"[^\s<>]*-[^\s<>]*", r'<span class="word">\g<0></span>', code[0])


def with_headings_in_cells(table: re.Match[str]) -> str:
    """Gives each cell its column's heading, to show where the columns do not fit side by side."""
    headings = re.findall(r"(?s)<th\b[^>]*>(.*?)</th>", table[0])
    texts = cycle(re.sub(r"<[^>]*>", "", text).replace('"', "&quot;") for text in headings)

    def cell(start: re.Match[str]) -> str:
        text = next(texts)
        return f'<td data-heading="{text}"' if text else start[0]

    return re.sub(r"<td\b", cell, table[0])


def command_help(command: str) -> str:
    """Returns a command's section of the reference, with the words of its own help."""
    parser = parser_of(command)
    actions = [action for action in parser._actions if action.dest != "help"]  # noqa: SLF001
    operands = [usage_of(action) for action in actions if not action.option_strings]
    summary = f"`{' '.join([parser.prog, *operands])}`: {parser.description}."
    entries = [f"`{usage_of(action)}`\n:   {meaning_of(action)}" for action in actions]
    return "\n\n".join([f"### {command}", summary, *entries]) + "\n"


def usage_of(action: argparse.Action) -> str:
    """Returns an option as it is typed, such as `--output, -o FILE`, or an operand's name."""
    value = str(action.metavar or "|".join(action.choices or ()) or action.dest.upper())
    if not action.option_strings:
        return f"{value}..." if action.nargs in ("+", "*") else value
    flags = ", ".join(action.option_strings)
    return flags if action.nargs == 0 else f"{flags} {value}"


def meaning_of(action: argparse.Action) -> str:
    """Returns an option's help as Markdown, with the options that it mentions as code."""
    text = escape(" ".join((action.help or "").split()), quote=False).replace("%%", "%")
    text = re.sub(r"[\\`*_\[\]]", r"\\\g<0>", text)
    return re.sub(r"--[a-z]+(?:-[a-z]+)*", r"`\g<0>`", text)


def reference(name: str, heading: str = "###") -> str:
    """Returns a public name's section of the reference, and those of its members."""
    value = attrgetter(name)(fastnono)
    body = signature(name, value) + as_markdown(inspect.getdoc(value) or "")
    text = f"{heading} {name}\n\n{body}\n\n"
    members = vars(value).items() if isinstance(value, type) else ()
    public = [member for member, own in members if member[0] != "_" and own.__doc__]
    return text + "".join(reference(f"{name}.{member}", "####") for member in public)


def signature(name: str, value: Any) -> str:
    """Returns a call's signature without the types, which the docstring gives in words."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):  # a property, or a compiled class
        return ""
    bare = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return f"```python\n{name}{inspect.Signature(bare)}\n```\n\n"


def as_markdown(docstring: str) -> str:
    """Turns a docstring in NumPy's style into Markdown, with definition lists."""
    summary, *rest = re.split(r"(?m)^(\w+)\n-{3,}\n", docstring)
    parts = [re.sub(r"(?s)>>>.*", r"```pycon\n\g<0>\n```", summary)]
    for title, text in zip(rest[::2], rest[1::2], strict=True):
        entries = re.sub(r"(?m)^(\S.*)\n {4}", r"\n`\1`\n:   ", text)
        parts += [f"**{title}**", f"```pycon\n{text}\n```" if title == "Examples" else entries]
    return "\n\n".join(parts)
