"""XML parsed safely, with line numbers: no DTD is fetched, and no entity may be declared."""

import re
from dataclasses import dataclass, field
from html.entities import html5
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_DEPTH, MAX_ELEMENTS
from fastnono._formats.source import Source, too_large


@dataclass(slots=True)
class Node:
    tag: str  # in lower case, as are the attributes' names
    attributes: dict[str, str]
    line: int
    children: list["Node"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def all(self, tag: str) -> list["Node"]:
        return [child for child in self.children if child.tag == tag]

    def word(self, name: str, default: str) -> str:
        return self.attributes.get(name, default).strip().lower()


class _Builder:
    def __init__(self, skipped: int) -> None:
        self.skipped, self.open = skipped, [Node("", {}, 0)]
        self.parser: Any = DefusedXMLParser(target=self)

    def line(self) -> int:
        return int(self.skipped + self.parser.parser.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise too_large("the nesting", MAX_DEPTH, self.line())
        lowered = {name.lower(): value for name, value in attributes.items()}
        node = Node(tag.rpartition("}")[2].lower(), lowered, self.line())
        self.open[-1].children.append(node)
        self.open.append(node)

    def end(self, _: str) -> None:
        node = self.open.pop()
        if not node.children and node.tag not in ("count", "line", "image"):
            self.open[-1].pieces += node.pieces  # markup within a title is part of it

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)


def parse(source: Source) -> Node:
    text, skipped = source.from_first("<")
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise too_large("the number of elements", MAX_ELEMENTS)
    builder = _Builder(skipped)
    try:
        builder.parser.feed(re.sub(r"(?s)<!\[CDATA\[.*?(?:]]>|$)|&(\w++;)", _resolve, text))
        builder.parser.close()
    except DefusedXmlException:
        raise FormatError("XML that declares entities is refused", line=builder.line()) from None
    except ParseError as error:
        reason = str(error).partition(":")[0]
        raise FormatError(f"malformed XML: {reason}", line=skipped + error.position[0]) from None
    except UnicodeError:
        raise FormatError("malformed XML: it holds an invalid character") from None
    return builder.open[0].children[0]


def _resolve(found: re.Match[str]) -> str:
    """The DTD would define HTML's names, such as &copy;."""
    return "".join(f"&#{ord(character)};" for character in html5.get(found[1], "")) or found[0]
