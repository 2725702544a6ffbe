"""Models that carry over to another domain, time or task."""

NAMES = {
    "domain-experts": "domain_experts:DomainExperts",
    "subspace-alignment": "subspace_alignment:SubspaceAlignment",
    "multi-task": "multi_task:MultiTask",
    "self-training": "self_training:SelfTraining",
}
