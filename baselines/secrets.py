"""Settings that hold a key or password, which must not reach a board or the Hub."""

import re
from collections.abc import Mapping

_SECRET = re.compile(
    r"(.*_)?(secret|password|credentials?|(api|access|auth|hf|secret)_?(key|token))", re.IGNORECASE
)


def secrets_in(settings: Mapping[str, object]) -> list[str]:
    texts = (name for name, value in settings.items() if isinstance(value, str) and value)
    return [name for name in texts if _SECRET.fullmatch(name)]


def without_secrets(settings: Mapping[str, object]) -> dict[str, object]:
    return {**settings, **dict.fromkeys(secrets_in(settings), "HIDDEN")}
