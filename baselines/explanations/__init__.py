"""Models that pick the sentences which explain a verdict."""

NAMES = {
    "lead": "lead:Lead",
    "explainer": "explainer:Explainer",
    "expected-overlap": "expected_overlap:ExpectedOverlap",
}
