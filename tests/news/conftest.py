"""Made-up articles: each has words of its topic, of its place and of its own story."""

import numpy as np
import polars as pl
import pytest

TOPICS = {
    "grain": "wheat maize harvest barley tonnes crop",
    "oil": "crude barrel refinery pipeline drilling fuel",
    "banks": "loan deposit interest lending credit rates",
}
PLACES = ["japan", "brazil", "norway", "kenya"]
FILLER = "the said of to and in a for on it was would"


@pytest.fixture(scope="session")
def articles():
    random, rows = np.random.default_rng(0), []
    for story in range(48):
        topic, place = list(TOPICS)[story % 3], PLACES[story % 4]
        names = ["".join(random.choice(list("bcdfgklmnaeiou"), 7)) for _ in range(3)]
        words = [*TOPICS[topic].split(), *FILLER.split(), *names * 3]
        for report in range(3):
            text = " ".join(random.choice(words, 40))
            rows.append(
                {
                    "id": f"a{story}-{report}",
                    "story": f"s{story}",
                    "text": f"{place} {names[0]}\n{text}",
                    "category": topic,
                    "tags": [topic, place],
                }
            )
    return pl.DataFrame(rows)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory, articles):
    """Untrained, so that it is little more than a bag of words."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    words = sorted(set(" ".join(articles["text"]).split()))
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer({word: at for at, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 96, "num_attention_heads": 1, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)
