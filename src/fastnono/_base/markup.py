"""Keeps text as text in HTML, in XML and on a terminal."""

import re
from html import escape, unescape

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def for_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text)).replace("\r", "&#13;")


def for_terminal(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def from_html(text: str) -> str:
    """Decodes entities. `unescape` alone would fail on a number of thousands of digits."""
    return unescape(re.sub(r"&#\d{9,};?", "\ufffd", text))
