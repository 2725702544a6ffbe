"""Rumours, and reviews of several domains."""

NAMES = {
    "pheme-rumours": "pheme:PHEME",
    "pheme-temporal": "pheme:PHEME_IN_TIME",
    "amazon-multi-domain-sentiment": "amazon:AMAZON",
}
