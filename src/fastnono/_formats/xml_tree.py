"""XML parsed safely, with line numbers: no DTD is fetched, and no entity may be declared."""

import re
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_DEPTH, MAX_ELEMENTS
from fastnono._formats.source import Source, too_large
from fastnono._formats.titles import below_title


class Node:
    __slots__ = ("attributes", "children", "line", "pieces", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line  # all names in lower case
        self.children: list[Node] = []
        self.pieces: list[str] = []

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
        # Elements come straight from expat, which saves a layer of Python for each. The handlers
        # by which defusedxml refuses entities stay as they are.
        self.expat = self.parser.parser
        self.expat.ordered_attributes = False
        self.expat.StartElementHandler, self.expat.EndElementHandler = self.start, self.end

    def line(self) -> int:
        return int(self.skipped + self.expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise too_large("the nesting", MAX_DEPTH, self.line())
        if attributes:
            attributes = {name.lower(): value for name, value in attributes.items()}
        line = self.skipped + self.expat.CurrentLineNumber
        node = Node(tag.rpartition("}")[2].lower(), attributes, line)
        self.open[-1].children.append(node)
        self.open.append(node)

    def end(self, _: str) -> None:
        node = self.open.pop()
        if not node.children and node.tag not in ("count", "line", "image"):
            self.open[-1].pieces += node.pieces  # markup within a title is part of it

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)


def parse(source: Source) -> Node:
    text, skipped = below_title(source, "<")
    text = text.lstrip()
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise too_large("the number of elements", MAX_ELEMENTS)
    builder = _Builder(skipped)
    if "&" in text:
        text = re.sub(r"(?s)<!\[CDATA\[.*?(?:]]>|$)|&(\w++;)", _resolve, text)
    try:
        builder.parser.feed(text)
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
    """Replaces a name of HTML's, such as &copy;, which the DTD would define."""
    from html.entities import html5  # a large table, which few files need

    return "".join(f"&#{ord(character)};" for character in html5.get(found[1], "")) or found[0]
