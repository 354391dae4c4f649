"""Keeps text as text in HTML, in XML and on a terminal."""

import re

_NOT_XML = "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_JOINERS = "[\u200c\u200d\U000e0020-\U000e007f]"  # that scripts and emoji need


def for_xml(text: str) -> str:
    from html import escape

    return escape(re.sub(_NOT_XML, "\ufffd", text)).replace("\r", "&#13;")


def for_terminal(text: str) -> str:
    return "".join(
        c if c.isprintable() or re.match(_JOINERS, c) else " " if c.isspace() else "\ufffd"
        for c in text
    )


def from_html(text: str) -> str:
    """Decodes entities.

    `unescape` alone would fail on a number of thousands of digits, and drop control characters.
    """
    if "&" not in text:
        return text
    from html import unescape

    text = re.sub(r"&#([12]?\d|3[01]|127);", lambda found: chr(int(found[1])), text)
    return unescape(re.sub(r"&#\d{9,};?", "\ufffd", text))
