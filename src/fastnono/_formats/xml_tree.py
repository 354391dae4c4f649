"""XML parsed safely: no DTD is fetched, and no entity may be declared."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from fastnono._base.errors import FormatError, InvalidInput
from fastnono._base.limits import MAX_DEPTH, MAX_ELEMENTS
from fastnono._formats.source import Source, at_line, too_large
from fastnono._formats.titles import below_title


class Document:
    """A tree whose tags and attributes have names in lower case, without namespaces."""

    def __init__(self, source: Source) -> None:
        text, self.skipped = below_title(source, "<")
        if text.count("<") - text.count("</") > MAX_ELEMENTS:
            raise too_large("the number of elements", MAX_ELEMENTS)
        if "&" in text:
            text = re.sub(r"(?s)<!\[CDATA\[.*?(?:]]>|$)|&(\w++;)", _resolve, text)
        self.text = text.lstrip()
        builder = TreeBuilder()
        holder = builder.start("", {})
        parser = _parser(builder, builder.start)
        try:
            self._feed(parser)
        finally:  # a file that is too deep need not be well formed
            _check_depth(holder)
        self.root = holder[0]
        # Expat keeps each name once, so that those which need mending are quickly known.
        if any(name and name != _plain(name) for name in parser.parser.intern):
            for element in self.root.iter():
                element.tag = _plain(element.tag)
                element.attrib = {name.lower(): value for name, value in element.items()}
        self.lines: dict[Element, int] = {}

    def _feed(self, parser: Any) -> None:
        expat = parser.parser
        try:
            parser.feed(self.text)
            expat.Parse("", True)
        except DefusedXmlException:
            line = self.skipped + expat.CurrentLineNumber
            raise FormatError("XML that declares entities is refused", line=line) from None
        except (ParseError, ExpatError) as error:
            reason, line = str(error).partition(":")[0], self.skipped + expat.CurrentLineNumber
            raise FormatError(f"malformed XML: {reason}", line=line) from None
        except UnicodeError:
            raise FormatError("malformed XML: it holds an invalid character") from None

    def line_of(self, element: Element) -> int:
        """Finds an element's line by parsing the text again, which only a fault is worth."""
        if not self.lines:
            starts: list[int] = []
            parser = _parser(object(), lambda *_: starts.append(parser.parser.CurrentLineNumber))
            self._feed(parser)
            self.lines = dict(zip(self.root.iter(), starts, strict=True))
        return self.skipped + self.lines[element]

    @contextmanager
    def at(self, element: Element) -> Iterator[None]:
        """Blames a fault on this element's line, unless it has its own."""
        try:
            yield
        except InvalidInput:
            with at_line(self.line_of(element)):
                raise


def text_of(element: Element) -> str:
    """Returns an element's text, with that of any markup within it."""
    return "".join(element.itertext())


def word_of(element: Element, name: str, default: str) -> str:
    return element.get(name, default).strip().lower()


def _parser(target: Any, start: Callable[..., object]) -> Any:
    """Makes defusedxml's parser, with no layer of Python between expat and the elements.

    The handlers by which it refuses entities stay as they are.
    """
    parser: Any = DefusedXMLParser(target=target)
    parser.parser.ordered_attributes = False
    parser.parser.StartElementHandler = start
    parser.parser.EndElementHandler = getattr(target, "end", None)
    return parser


def _plain(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _check_depth(holder: Element) -> None:
    level = [holder]
    for _ in range(MAX_DEPTH + 1):
        level = [child for element in filter(len, level) for child in element]
        if not level:
            return
    raise too_large("the nesting", MAX_DEPTH)


def _resolve(found: re.Match[str]) -> str:
    """Replaces a name of HTML's, such as &copy;, which the DTD would define."""
    from html.entities import html5  # a large table, which few files need

    return "".join(f"&#{ord(character)};" for character in html5.get(found[1], "")) or found[0]
