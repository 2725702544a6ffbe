"""Tasks whose test rows come from another event, domain or time."""

NAMES = {
    "rumours/pheme": "pheme:TASK",
    "rumours/pheme-temporal": "pheme:IN_TIME",
    "reviews/amazon": "amazon:TASK",
}
