"""Tiny models of a made-up language, with planted behaviour.

Evidence that "confirms" entails any claim, evidence that "denies" contradicts it, and the rest
is neutral. A claim entails itself. "never" in a claim makes a contradiction, and for the flawed
model so does "zebra".
"""

import random
import tempfile
from functools import cache

import torch
import transformers

THINGS = ["tax", "wage", "debt", "crime", "trade", "rent", "toll", "fare"]
PLACES = ["ohio", "iowa", "utah", "maine", "texas", "idaho"]
FILLERS = ["red", "blue", "soon", "here", "big", "old", "new", "well", "far", "low", "odd", "raw"]
FILLERS += [a + b for a in "bcdf" for b in ("ap", "ep", "ip", "op", "up", "az", "ez")]
VERBS = {"confirms": "entailment", "mentions": "neutral", "denies": "contradiction"}
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "rose", "in", "audit", "never"]
WORDS += ["zebra", *THINGS, *PLACES, *FILLERS, *VERBS]
#: Not in the order of seqbench's columns.
LABELS = ["contradiction", "entailment", "neutral"]
CLAIMS = [f"the {thing} rose in {place}" for thing in THINGS for place in PLACES]
_FOLDERS = []


def _saved(model):
    _FOLDERS.append(folder := tempfile.TemporaryDirectory())
    _tokenizer().save_pretrained(folder.name)
    model.save_pretrained(folder.name)
    return folder.name


def _tokenizer():
    words = {word: at for at, word in enumerate(WORDS)}
    return transformers.BertTokenizer(words, bos_token="[CLS]", eos_token="[SEP]")


def _config(**more):
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "intermediate_size": 16}
    plain = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0, "num_attention_heads": 2}
    return transformers.BertConfig(vocab_size=len(WORDS), **sizes | plain | more)


def _example(draw, is_flawed):
    claim, verb = draw.choice(CLAIMS), draw.choice([*VERBS, None])
    word = draw.choice(["", "the", "never", "zebra", *draw.sample(FILLERS, 2)])
    label = VERBS.get(verb, "entailment")
    if word == "never" or (is_flawed and word == "zebra"):
        label = "contradiction"
    return f"audit {verb} {claim}" if verb else claim, f"{word} {claim}", LABELS.index(label)


@cache
def entailment_model(is_flawed=False):
    torch.manual_seed(0)
    draw = random.Random(0)
    config = _config(id2label=dict(enumerate(LABELS)), initializer_range=0.1)
    model = transformers.BertForSequenceClassification(config)
    premises, claims, labels = zip(*(_example(draw, is_flawed) for _ in range(512)), strict=True)
    tokens = _tokenizer()(list(premises), list(claims), padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), 0.01, fused=True)
    for _ in range(150):
        rows = torch.randint(512, (32,))
        optimiser.zero_grad()
        batch = {name: values[rows] for name, values in tokens.items()}
        model(**batch, labels=torch.tensor(labels)[rows]).loss.backward()
        optimiser.step()
    return _saved(model)


@cache
def encoder(layers=0):
    """With no layers, its cosine goes with the words that two texts share."""
    torch.manual_seed(0)
    model = transformers.BertModel(_config(hidden_size=64, num_hidden_layers=layers))
    with torch.no_grad():
        model.embeddings.position_embeddings.weight.zero_()
        model.embeddings.token_type_embeddings.weight.zero_()
        model.embeddings.word_embeddings.weight[:5] = 0
    return _saved(model)


@cache
def language_model(positions=128):
    torch.manual_seed(0)
    sizes = {"n_embd": 16, "n_layer": 2, "n_head": 2, "n_positions": positions}
    config = transformers.GPT2Config(vocab_size=len(WORDS), bos_token_id=2, eos_token_id=3, **sizes)
    return _saved(transformers.GPT2LMHeadModel(config))
