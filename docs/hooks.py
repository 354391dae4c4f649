"""What the site adds to the manual's Markdown, which stays readable in the repository."""

import re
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
        markdown = re.sub(r"(?m)^- `([\w.]+)`$", r"::: fastnono.\1\n", markdown)
    return OUTSIDE.sub(r"\1 (`\2`)", markdown)
