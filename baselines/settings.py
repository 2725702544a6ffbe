"""A model's settings from `KEY=VALUE` text or Python values, checked against their types."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from seqbench.core.errors import InputError, listed, quoted

Count = Annotated[int, 1, math.inf]
Whole = Annotated[int, 0, math.inf]
Amount = Annotated[float, 0, math.inf]
Share = Annotated[float, 0, 1]


def _converted(text: str, wanted: Any) -> object:
    if get_origin(wanted) is Literal:
        choices = {str(choice): choice for choice in get_args(wanted)}
        if text not in choices:
            raise ValueError(f"one of {listed(choices)}")
        return choices[text]
    if wanted is bool:
        return _converted(text.lower(), Literal["true", "false"]) == "true"
    wanted, *bounds = get_args(wanted) if get_origin(wanted) is Annotated else (wanted,)
    if wanted not in (int, float):
        return wanted(text)
    least, most = bounds or (-math.inf, math.inf)
    try:
        if least <= (value := wanted(text)) <= most and math.isfinite(value):
            return value
    except ValueError:
        pass
    limits = f" from {least} {'up' if most == math.inf else f'to {most}'}" if bounds else ""
    raise ValueError(("a whole number" if wanted is int else "a number") + limits)


def parse_settings(settings_type: type, changes: Mapping[str, object]) -> Any:
    types = get_type_hints(settings_type, include_extras=True)
    values = {}
    for key, value in changes.items():
        if key not in types:
            raise InputError(
                f"This model has no setting {quoted(key)}. It has {listed(types, 30) or 'none'}."
            )
        try:
            values[key] = _converted(str(value), types[key])
        except ValueError as error:
            raise InputError(f"The setting {key} must be {error}, not {quoted(value)}.") from error
    return settings_type(**values)
