"""Tweets with their stance."""

NAMES = {
    "semeval2016-task6-stance": "semeval2016:TASK_A",
    "semeval2016-task6-trump": "semeval2016:TASK_B",
    "rumoureval-2017": "rumoureval2017:RUMOUREVAL_2017",
}
