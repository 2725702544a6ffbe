"""Models of a claim's veracity."""

NAMES = {
    "tfidf-svm": "tfidf_svm:TfidfSvm",
    "evidence-lstm": "evidence_lstm:EvidenceLstm",
    "evidence-stack": "evidence_stack:EvidenceStack",
    "hybrid-cnn": "hybrid_cnn:HybridCnn",
    "rating-stack": "rating_stack:RatingStack",
}
