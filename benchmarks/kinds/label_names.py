"""Which spellings mean the same label."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable

from seqbench.core.errors import InputError, listed

_TRUTH_VALUES = {"true": "1", "false": "0"}


def _folded(label: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    plain = plain.removesuffix(".") or plain
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", plain)


class LabelNames:
    """The labels of a gold table. Case, spaces and `1.0` for 1 make no other label."""

    def __init__(self, in_gold: Iterable[str], declared: Collection[str], source: str) -> None:
        spellings = sorted({*in_gold, *declared})
        self._is_binary = {_TRUTH_VALUES.get(f := _folded(s), f) for s in spellings} <= {"0", "1"}
        alike = defaultdict(list)
        for spelling in spellings:
            alike[self._key(spelling)].append(spelling)
        self.names: list[str] = []
        self._code: dict[str, int] = {}
        for key, twins in alike.items():
            named = [twin for twin in twins if twin in declared]
            if len(named) < 2 and len(twins) > 1 and len(key) == 1 and key.isalpha():
                raise InputError(
                    f"{source} has the labels {listed(twins)}, which may be one label or two. "
                    "Spell them alike, or name both with --labels."
                )
            for name in named or [min(twins, key=lambda twin: (len(twin), twin != key))]:
                self._code[name] = len(self.names)
                self.names.append(name)
            if len(named) < 2:
                self._code[key] = len(self.names) - 1

    def _key(self, label: str) -> str:
        folded = _folded(label)
        return _TRUTH_VALUES.get(folded, folded) if self._is_binary else folded

    def code(self, label: str | None) -> int:
        """The label's place in `names`, or -1."""
        if label is None:
            return -1
        return self._code[label] if label in self._code else self._code.get(self._key(label), -1)
