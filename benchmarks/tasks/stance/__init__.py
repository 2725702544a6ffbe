"""Stance towards a target or a rumour."""

NAMES = {
    "stance/semeval2016-a": "semeval2016:A",
    "stance/semeval2016-b": "semeval2016:B",
    "stance/rumoureval2017": "rumoureval2017:TASK",
}
