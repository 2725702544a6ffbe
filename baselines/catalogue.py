"""The models, by name."""

from typing import Any

from seqbench.core.plugins import Catalogue
lazy from seqbench.baselines.model import Model

MODELS: Catalogue[type[Model[Any]]] = Catalogue(
    "model",
    {
        name: f"seqbench.baselines.{target}"
        for name, target in {
            "chance": "reference.chance:Chance",
            "majority": "reference.majority:Majority",
            "tfidf-svm": "claims.tfidf_svm:TfidfSvm",
            "evidence-lstm": "claims.evidence_lstm:EvidenceLstm",
            "evidence-stack": "claims.evidence_stack:EvidenceStack",
            "tfidf-ranker": "debates.tfidf_ranker:TfidfRanker",
            "ngram-svm": "debates.ngram_svm:NgramSvm",
            "attention-lstm": "debates.attention_lstm:AttentionLstm",
            "positive-unlabelled": "debates.positive_unlabelled:PositiveUnlabelled",
            "context-stack": "debates.context_stack:ContextStack",
            "last-label": "sessions.last_label:LastLabel",
            "skip-boosting": "sessions.boosting:SkipBoosting",
            "viewing-time": "gaze.viewing_time:ViewingTime",
            "gaze-logistic": "gaze.logistic:GazeLogistic",
        }.items()
    },
)
