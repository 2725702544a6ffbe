"""What a piece's wording shows and an entailment model misses: quotation, and stated verdicts."""

import re

from seqbench.baselines.factcheck.index import Piece
from seqbench.baselines.factcheck.labels import MIXED, REFUTED, SUPPORTED

#: In this order, since "not true" and "half true" both hold "true".
_RULINGS = {
    REFUTED: r"\b(false(ly)?|fake|hoax|bogus|untrue|unfounded|baseless|incorrect|inaccurate|myth|"
    r"debunk\w*|fabricat\w+|doctored|satir\w+|wrongly|pants on fire|no (evidence|record|proof)|"
    r"(not|\w+n.t) (true|accurate|correct)|(is|was|it) wrong)\b|^no[,.]|^no$",
    MIXED: r"\b((half|partly|partially).true|misleading|exaggerat\w+|overstat\w+|cherry.?pick\w*|"
    r"out of context|(needs|lacks|missing) context)\b",
    SUPPORTED: r"\b(mostly true|(is|was|are|.s) (true|correct|accurate|right)|checks out)\b|^yes\b",
}
_REPORTING = re.compile(
    r'(?i)["\u201c\u201d]|\b(said|says?|saying|claim\w*|told|wrote|tweet\w*|posts?|headline|'
    r"transcripts?|remarks|speech|debate|address|quotes?)\b"
)
#: A quotation holds this share of the claim's word pairs, or this many of its words in a row.
_SHARE_QUOTED, _WORDS_QUOTED = 0.7, 8


def _ruling(text: str) -> str | None:
    return next((one for one, words in _RULINGS.items() if re.search(words, text, re.I)), None)


def stated_ruling(claim: str, piece: Piece) -> str | None:
    """The verdict that the piece gives in so many words, unless those are the claim's own."""
    # A question, as in "Is it true that...?", states nothing.
    stated = [re.sub(r"[^.!?]*\?", "", piece[part][:2000]).strip() for part in ("text", "title")]
    ruling = next(filter(None, map(_ruling, stated)), None)
    return None if ruling == _ruling(claim) else ruling


def _runs(text: str, length: int) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + length]) for at in range(len(words) - length + 1)}


def only_repeats(claim: str, piece: Piece) -> bool:
    """Whether it just reports that the claim was made, which entails it and proves nothing."""
    claimed, held = _runs(claim, 2), _runs(piece["text"], 2)
    # A snippet can be cut short within the quotation.
    is_quoted = len(claimed & held) >= max(2, _SHARE_QUOTED * min(len(claimed), len(held))) or bool(
        _runs(claim, _WORDS_QUOTED) & _runs(piece["text"], _WORDS_QUOTED)
    )
    is_reported = _REPORTING.search(f"{piece['title']} {piece['text']}")
    return is_quoted and bool(is_reported) and not stated_ruling(claim, piece)
