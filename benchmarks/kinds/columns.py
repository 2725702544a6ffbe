"""The names under which users save the kinds' columns, the surest first."""

from seqbench.core.tables.layout import Column

_PREDICTED = r"(y_?)?(pred|preds|predicted|predictions?|hat)"
_GOLD = r"(y_?)?(gold|true|truth|actual|ground_truth|reference|expected)"
_LABEL = r"(labels?|class|target|verdict)"
_SKIPS = r"skips?(_2)?"

ID = Column(
    "id",
    ("id", r"(claim|session|doc|document|example|sample|row)_?id|docno|uid|guid|idx", r".*_id|key"),
)
GROUP = Column("group", ("groups?", "group_?id"), required=False)
QUERY = Column("group", ("groups?", r"(group|query|q|topic)_?id|query|transcript", "topic"))

# Of `label` beside `prediction`, the first is the gold and the second the prediction.
GOLD_LABEL = Column(
    "label",
    (rf"{_GOLD}(_{_LABEL})?|{_LABEL}_{_GOLD}", "labels?", rf"{_LABEL}|y|rel|relevance|relevant"),
    takes_leftover=True,
)
PREDICTED_LABEL = Column(
    "label",
    (rf"{_PREDICTED}(_{_LABEL})?|{_LABEL}_{_PREDICTED}", "labels?", rf"{_LABEL}|output|answer|y"),
    takes_leftover=True,
)
SCORE = Column(
    "score",
    (
        "scores?",
        r"(.*_)?(scores?|probs?|proba|probability|logits?)(_.*)?|p",
        _PREDICTED,
        "confidence|value|output",
    ),
)
GOLD_SKIPS = Column("skips", (rf"{_GOLD}(_{_SKIPS})?", _SKIPS, _LABEL), takes_leftover=True)
PREDICTED_SKIPS = Column(
    "skips", (rf"{_PREDICTED}(_{_SKIPS})?", _SKIPS, _LABEL), takes_leftover=True
)
