"""Claim veracity."""

NAMES = {
    "claims/multifc": "multifc:TASK",
    "claims/multifc-unleaked": "multifc:UNLEAKED",
    "claims/liar": "liar:TASK",
    "explanations/liar-plus": "liar:EXPLANATIONS",
}
