"""CLEF-2019 CheckThat! task 1."""

from seqbench.loaders.debates.sentences import DEV_SHARE, LABELLED_FEATURES, checkthat_rows
from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.splits import hold_out
lazy from seqbench.loaders.raw import RawFiles


def read(raw: RawFiles) -> Splits:
    def folder(name: str) -> dict[str, bytes]:
        return raw.matching(rf"{name}/[^/]+\.tsv", f"{name}/*.tsv")

    train, dev = hold_out(checkthat_rows(folder("training")), "transcript", DEV_SHARE)
    # A spreadsheet damaged some of the annotated texts, so they come from the plain files.
    labels = checkthat_rows(folder("test_annotated")).select("id", "label")
    test = checkthat_rows(folder("test"), labelled=False).join(
        labels, "id", "left", maintain_order="left"
    )
    return {"train": train, "dev": dev, "test": test}


CLEF2019 = Loader(
    name="clef2019-checkthat-task1",
    version="1.0.0",
    summary="26 US debates and speeches, with the sentences that factcheck.org examined.",
    homepage="https://github.com/apepa/clef2019-factchecking-task1",
    licence="Free of charge for general research use; no standard licence is named.",
    may_redistribute=False,
    citation="Atanasova, Nakov, Karadzhov, Mohtarami and Da San Martino (2019). Overview of the "
    "CLEF-2019 CheckThat! Lab, Task 1: Check-Worthiness. CEUR-WS 2380.",
    downloads=(
        repository_archive(
            "apepa/clef2019-factchecking-task1", "7d463336897ad1f870cb6a481953b94550c788a7"
        ),
    ),
    features=LABELLED_FEATURES,
    read=read,
    fingerprints={
        "train": "00c9ca6e7920cdb0",
        "dev": "f610a414e9113378",
        "test": "5d9509185f6594a2",
    },
    notes=(
        "Test is the official split. Dev is a fifth of the official training transcripts, chosen "
        "by a hash of their names. Label 0 means that a sentence was not picked.",
    ),
    audited=("transcript", "text"),
)
