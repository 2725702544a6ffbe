"""PolitiFact's ratings, and their explanations."""

from seqbench.benchmarks.kinds.extracts import Extracts
from seqbench.benchmarks.kinds.kind import Rules
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.task import Reported, Task
from seqbench.loaders.claims.liar import LIAR, RATINGS
from seqbench.loaders.claims.liar_plus import LIAR_PLUS

_PAPER = "Wang 2017, ACL"

TASK = Task(
    name="claims/liar",
    summary="Predict PolitiFact's rating of a statement, from its words and who made it where.",
    kind=Labels,
    dataset=LIAR,
    pin="1.0.0#2f23ebfe9edfa453",
    inputs=("claim", "subjects", "speaker", "job", "state", "party", "context"),
    unit="claim",
    shown=("accuracy", "macro_f1"),
    slices=("party",),
    rules=Rules(labels={"": RATINGS}),
    reported=(
        Reported("Hybrid CNN, with the speaker's counts", {"accuracy": 0.274}, _PAPER),
        Reported("CNN on the text", {"accuracy": 0.270}, _PAPER),
    ),
    notes=("The speaker's counts of ratings include the statement's own, and so are hidden.",),
)

EXPLANATIONS = Task(
    name="explanations/liar-plus",
    summary="Pick the sentences of a ruling that come closest to the justification at its end.",
    kind=Extracts,
    dataset=LIAR_PLUS,
    pin="1.0.0#171a8789dc114248",
    inputs=("claim", "sentences"),
    taught=("verdict",),
    unit="claim",
    slices=("verdict",),
    reported=(
        Reported(
            "Ceiling: an oracle that reads the reference",
            {"rouge1": 0.4681, "rouge2": 0.1804, "rougeL": 0.2726},
            "seqbench analyse ceiling",
        ),
    ),
)
