"""CLEF-2018 CheckThat! task 1, English."""

from seqbench.loaders.debates.sentences import DEV_SHARE, LABELLED_FEATURES, checkthat_rows
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hold_out
lazy from seqbench.loaders.raw import RawFiles

_TRAIN = (
    "https://raw.githubusercontent.com/clef2018-factchecking/clef2018-factchecking/"
    "201e236ff5a1b84412d9e5326dbdb903d5d033ca/data/task1/English/Task1-English-"
)
_TEST = (
    "https://raw.githubusercontent.com/YSKartal/political-claims-checkworthiness/"
    "40269564e723471fbb4a4b15d3b8236f7d9959f7/model/2018/task1-en-"
)


def read(raw: RawFiles) -> Splits:
    training = raw.matching(r"Task1-English-\w+-Presidential\.txt", "Task1-English-*.txt")
    train, dev = hold_out(checkthat_rows(training), "transcript", DEV_SHARE)
    test = checkthat_rows(raw.matching(r"task1-en-file\d\.txt", "task1-en-file1.txt"))
    return {"train": train, "dev": dev, "test": test}


CLEF2018 = Loader(
    name="clef2018-checkthat-task1",
    version="1.0.0",
    summary="Ten US debates and speeches, with the sentences that fact-checkers examined.",
    homepage="https://github.com/clef2018-factchecking/clef2018-factchecking",
    licence="Free of charge for general research use; no standard licence is named.",
    may_redistribute=False,
    citation="Atanasova et al. (2018). Overview of the CLEF-2018 CheckThat! Lab, Task 1: "
    "Check-Worthiness. arXiv:1808.05542.",
    downloads=(
        Download(
            _TRAIN + "1st-Presidential.txt",
            "d48c56fd1aa01a3548e9b1a93773057834cd197ef9bbefd38b909595e426e7e8",
        ),
        Download(
            _TRAIN + "2nd-Presidential.txt",
            "3aa6b6afc2926cc187097e2ef72a5565a238a4b221836390b5565fd733131e6f",
        ),
        Download(
            _TRAIN + "Vice-Presidential.txt",
            "bb936af785f152a57fbccb4cdde6005f1e3dd9b4c5d8b34cbdbc1b304a18b645",
        ),
        Download(
            _TEST + "file1.txt", "ca8bb0c279fdfbdd3c31c437e647ae0f8162ba5fe04532281cac52ee65a724ad"
        ),
        Download(
            _TEST + "file2.txt", "baa6d2ee3dbe22343c23c3242fa7ba64087a1b728dd702082358cafcf14da7a6"
        ),
        Download(
            _TEST + "file3.txt", "c4fad2707675b747d18b1b745f36843b9749042e9a23f87c1556b3b55d97c1d3"
        ),
        Download(
            _TEST + "file4.txt", "50fb6d1c714790657e7278182779df6c1210e6a5826207e1b3de89d42047de6a"
        ),
        Download(
            _TEST + "file5.txt", "2bd061d14655250a6bf61ddf696676fa7f6849cfa4e725b5316ecc75bd434bc6"
        ),
        Download(
            _TEST + "file6.txt", "81cf614e96d9b04e96f71bebe5f1922f8bb9400a63b76485e6eceb424a2ed73d"
        ),
        Download(
            _TEST + "file7.txt", "4ae572248281746b2627736bb1ae873e50783800e3a5aeb686ac21a62a75e6bc"
        ),
    ),
    features=LABELLED_FEATURES,
    read=read,
    fingerprints={
        "train": "e8f4a7fa3455be61",
        "dev": "a310cf5d6a7b541c",
        "test": "0a24ecb321e426d3",
    },
    notes=(
        "Test is the official split; dev is one of the three official training debates. All ten "
        "transcripts are in CLEF-2019's training set, so a model trained there has seen this test.",
    ),
    audited=("transcript", "text"),
)
