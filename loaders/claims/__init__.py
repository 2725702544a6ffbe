"""Loaders of the claims family."""

NAMES = {
    "liar": "liar:LIAR",
    "liar-plus": "liar_plus:LIAR_PLUS",
    "multifc": "multifc:MULTIFC",
    "multifc-unleaked": "multifc_unleaked:MULTIFC_UNLEAKED",
}
