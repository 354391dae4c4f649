"""What the site adds to the manual's Markdown, which stays readable in the repository."""

import inspect
import re
from operator import attrgetter
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

import fastnono

ROOT = Path(__file__).parent.parent
OUTSIDE = re.compile(r"\[([^]]+)\]\(\.\./([^)]+)\)")


def on_files(files: Files, config: Any) -> None:
    page = fastnono.render(fastnono.load(ROOT / "examples/lighthouse.non"), format="html")
    files.append(File.generated(config, "play.html", content=page))


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Each name on the API page becomes its docstring, and a link to the source its path."""
    if page.file.src_uri == "api.md":
        markdown = re.sub(r"(?m)^- `([\w.]+)`$", lambda name: reference(name[1]), markdown)
    return OUTSIDE.sub(r"\1 (`\2`)", markdown)


def reference(name: str, heading: str = "###") -> str:
    value = attrgetter(name)(fastnono)
    body = signature(name, value) + as_markdown(inspect.getdoc(value) or "")
    text = f"{heading} {name}\n\n{body}\n\n"
    members = vars(value).items() if isinstance(value, type) else ()
    public = [member for member, own in members if member[0] != "_" and own.__doc__]
    return text + "".join(reference(f"{name}.{member}", "####") for member in public)


def signature(name: str, value: Any) -> str:
    """Without the types, which the docstring gives in words."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):  # a property, or a compiled class
        return ""
    bare = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return f"```python\n{name}{inspect.Signature(bare)}\n```\n\n"


def as_markdown(docstring: str) -> str:
    """NumPy's sections become definition lists."""
    summary, *rest = re.split(r"(?m)^(\w+)\n-{3,}\n", docstring)
    parts = [re.sub(r"(?s)>>>.*", r"```pycon\n\g<0>\n```", summary)]
    for title, text in zip(rest[::2], rest[1::2], strict=True):
        entries = re.sub(r"(?m)^(\S.*)\n {4}", r"\n`\1`\n:   ", text)
        parts += [f"**{title}**", f"```pycon\n{text}\n```" if title == "Examples" else entries]
    return "\n\n".join(parts)
