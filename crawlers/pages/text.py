"""HTML into plain text."""

import hashlib
import html
import re
import unicodedata

from selectolax.lexbor import LexborNode

_ATTRIBUTES = r'(?:[^<>"]|"[^"]*")*+'
_BLOCK = re.compile(
    rf"</?(?:p|div|br|li|h[1-6]|tr|td|th|dt|dd|blockquote|section|header|figure|cite|hr)\b"
    rf"{_ATTRIBUTES}>"
)
_TAG = re.compile(rf"</?[a-zA-Z]{_ATTRIBUTES}>")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_INLINE = re.compile(r"</?(?:a|b|i|u|p|br|em|strong|span|div|sup|sub|font)(?:\s[^<>]*|/)?>")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def plain(text: str) -> str:
    """A value from JSON, where sites leave tags and entities, some of them escaped twice."""
    if "&" in text:
        text = re.sub(r"&(?:amp;)?(#?\w{1,12};)", lambda m: html.unescape("&" + m[1]), text)
    return tidy(_INLINE.sub(lambda tag: " " * (tag[0].strip("</>") in ("p", "br")), text))


def lines_of(node: LexborNode) -> list[str]:
    """The text, with a line for each block."""
    source = _COMMENT.sub("", node.html or "").replace("\n", " ")
    lines = html.unescape(_TAG.sub("", _BLOCK.sub("\n", source))).split("\n")
    return [line for line in map(tidy, lines) if line]


def text_of(node: LexborNode) -> str:
    return " ".join(lines_of(node))


def words(text: str) -> str:
    """Lower case without punctuation. Marks stay, since they are the vowels of some scripts."""
    if text.isascii():
        return " ".join(re.findall("[a-z0-9]+", text.lower()))
    folded = unicodedata.normalize("NFC", text.casefold())
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return " ".join("".join(kept).split())


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:16]
