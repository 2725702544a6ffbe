"""A page's schema.org items, from JSON-LD and microdata, as plain dictionaries."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser
lazy from extruct.jsonld import JsonLdExtractor
lazy from extruct.w3cmicrodata import MicrodataExtractor
lazy from lxml import etree

from seqbench.crawlers.pages.text import plain

type Item = dict[str, Any]

#: Mending is quadratic at worst.
_MAX_MENDED_CHARACTERS = 50_000
#: extruct counts the items before each item. Past these, reviews are kept and comments go.
MAX_MICRODATA_ITEMS = 1_000
_IN_REVIEW = '[itemtype*="ClaimReview"], [itemtype*="ClaimReview"] *'
_STRING_VALUE = re.compile(
    r'("\s*:\s*")(.*?)("(?=\s*(?:,\s*"[@\w:]+"\s*:|,?\s*[}\]]\s*(?:[,}\]{]|$))))', re.DOTALL
)


def _mended(source: str) -> str:
    """Without wrappers, and with the quotes and backslashes inside strings escaped."""

    def escaped(value: re.Match[str]) -> str:
        inner = re.sub(r'\\["\\/bfnrtu]|(["\\])', lambda m: "\\" + m[1] if m[1] else m[0], value[2])
        return value[1] + inner + value[3]

    objects = source[source.find("{") : source.rfind("}") + 1].replace("\\'", "'")
    return "[" + re.sub(r"}\s*{", "},{", _STRING_VALUE.sub(escaped, objects)) + "]"


def _json_ld(source: str) -> list[Any]:
    def parsed(text: str) -> list[Any]:
        text = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
        # extruct also reads JSON with comments, but importing it takes longer than all the rest.
        if items := json_of(text):
            return as_list(items)
        script = etree.Element("script", type="application/ld+json")
        script.text = text
        return list(JsonLdExtractor().extract_items(script))

    with suppress(ValueError, RecursionError):
        return parsed(source)
    with suppress(ValueError, RecursionError):
        if "ClaimReview" in source and len(source) < _MAX_MENDED_CHARACTERS:
            return parsed(_mended(source))
    return []


def _as_json_ld(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_json_ld, value))
    if not isinstance(value, dict):
        return value
    if "properties" not in value:
        return value.get("value")
    return {"@type": value.get("type")} | {
        k: _as_json_ld(v) for k, v in value["properties"].items()
    }


def _microdata(tree: LexborHTMLParser, url: str) -> list[Any]:
    if not tree.css_first('[itemtype*="ClaimReview"]'):
        return []
    tree = tree.clone()
    for toggle in tree.css('[itemprop="claimReviewed"] :is(a[href^="#"], button)'):
        toggle.remove()
    own = tree.css(f"[itemscope]:is({_IN_REVIEW})")
    for item in [*own, *tree.css(f"[itemscope]:not({_IN_REVIEW})")][MAX_MICRODATA_ITEMS:]:
        item.remove(recursive=False)
    with suppress(ValueError, RecursionError):
        return list(_as_json_ld(MicrodataExtractor().extract((tree.html or "").encode(), url)))
    return []


def walk(value: Any) -> Iterator[Item]:
    """Every dictionary at any depth, in the order of the source."""
    waiting = [value]
    while waiting:
        match value := waiting.pop():
            case dict():
                yield value
                waiting.extend(reversed(value.values()))
            case list():
                waiting.extend(reversed(value))


def items_of(tree: LexborHTMLParser, url: str) -> list[Item]:
    scripts = [_json_ld(node.text()) for node in tree.css('script[type*="ld+json" i]')]
    return list(walk([scripts, _microdata(tree, url)]))


def json_of(content: bytes | str) -> Any:
    """None for what is not JSON."""
    with suppress(ValueError, RecursionError):
        return json.loads(content, strict=False)
    return None


def has_type(item: Item, ending: str | tuple[str, ...]) -> bool:
    types = item.get("@type") or item.get("type")
    return any(str(name).rstrip("/").endswith(ending) for name in as_list(types))


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_item(value: Any) -> Item:
    return next((item for item in as_list(value) if isinstance(item, dict)), {})


def as_text(value: Any) -> str | None:
    """The first text in a value, which may be a list, or a thing with a name."""
    for one in as_list(value):
        if isinstance(one, dict):
            names = as_list(one.get("name") or one.get("@value") or one.get("text"))
            one = names[0] if names else None
        if isinstance(one, str | int | float) and (text := plain(str(one))):
            return text
    return None
