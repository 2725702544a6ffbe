"""Shared tasks' own submission forms, on made-up files."""

import shutil

import pytest

import seqbench
from seqbench.benchmarks.catalogue import find_task

LABELS = {"file1": [0, 1, 0], "file11": [1, 0]}


@pytest.fixture
def gold(write):
    for name, labels in LABELS.items():
        lines = (f'{at}\tA\t"open quote\t{label}' for at, label in enumerate(labels, 1))
        folder = write(f"gold/{name}.txt", "\r\n".join(lines)).parent
    return folder


@pytest.fixture
def submit(write):
    def submit(pattern, sign=1):
        for name, labels in LABELS.items():
            write(
                f"run/{pattern.format(name)}",
                "".join(f"{at}\t{sign * s}\n" for at, s in enumerate(labels, 1)),
            )

    return submit


@pytest.mark.parametrize(
    "pattern", ["{}.tsv", "a/b/team_2-{}.txt", "contrastive1_{}_scores.tsv", "{0}/{0}.tsv"]
)
def test_any_prefix_at_any_depth(pattern, gold, submit, write):
    submit(pattern)
    write("run/README.txt", "Our system")
    write("run/__MACOSX/._file1.tsv", b"\0")
    for source in (
        "run",
        shutil.make_archive("run", "zip", "run"),
        shutil.make_archive("run", "gztar", "run"),
    ):
        assert seqbench.evaluate("debates/clef2019", source, gold=gold)["map"] == 1


def test_official_gold_slices_by_speaker(gold, submit):
    submit("{}.tsv")
    (part,) = seqbench.evaluate("debates/clef2019", "run", gold=gold, by="Speaker").slices
    assert (part.name, part.rows) == ("A", 5)


def test_choice_of_run(gold, submit):
    submit("contrastive1/{}.tsv", -1)
    submit("contrastive10/{}.tsv")
    with pytest.raises(seqbench.InputError, match="Pick one with --run"):
        seqbench.evaluate("debates/clef2019", "run", gold=gold)
    submit("team_primary_{}.tsv")
    assert seqbench.evaluate("debates/clef2019", "run", gold=gold)["map"] == 1
    result = seqbench.evaluate("debates/clef2019", "run", gold=gold, run="contrastive1")
    assert result["map"] == pytest.approx((1 / 3 + 1 / 2) / 2)


def test_runs_are_never_mixed(gold, write):
    write("run/primary-file1.tsv", "1\t0\n2\t1\n3\t0\n")
    write("run/contrastive1-file11.tsv", "1\t1\n2\t0\n")
    with pytest.raises(seqbench.InputError, match="missing the file for 1 transcript: 'file11'"):
        seqbench.evaluate("debates/clef2019", "run", gold=gold)


def test_faults_name_their_file(gold, submit, write):
    submit("{}.tsv")
    write("run/file11.tsv", "1\t0.5\n2\tnan\n")
    with pytest.raises(seqbench.InputError, match=r"file11.tsv, line 2: id 'file11:2'"):
        seqbench.evaluate("debates/clef2019", "run", gold=gold)
    write("run/file2.tsv", "1\t0.5\n")
    with pytest.raises(seqbench.InputError, match="1 extra file"):
        seqbench.evaluate("debates/clef2019", "run", gold=gold)


def test_official_rules_in_any_row_order():
    ids = ["t:10", "t:2", "t:1", "u:1"]
    gold = {"id": ids, "label": [0, 1, 0, 0], "group": list("tttu")}
    result = seqbench.evaluate("debates/clef2019", {"id": ids, "score": [1] * 4}, gold=gold)
    assert (result["map"], result["p@1"], result["p@3"]) == (0.25, 0, None)


def test_sessions_by_line(write):
    truth = find_task("demo/sessions").scan("test").collect()
    assert truth["id"].equals(seqbench.inputs("demo/sessions")["id"])
    lines = write("lines.txt", "\r\n".join(truth["skips"]))
    assert seqbench.evaluate("demo/sessions", lines)["mean_average_accuracy"] == 1
    assert seqbench.evaluate("sessions/mssd-100k", lines, gold=lines).rows == 200
    with pytest.raises(seqbench.InputError, match="199 lines and the gold has 200"):
        seqbench.evaluate("demo/sessions", write("short.txt", "\n".join(truth["skips"][1:])))


def test_a_label_must_be_one_of_its_sites():
    gold = {"id": ["goop-1", "snes-1"], "label": ["1", "false"]}
    assert (
        seqbench.evaluate("claims/multifc", gold | {"label": ["1.0", "Legend"]}, gold=gold)[
            "accuracy"
        ]
        == 0.5
    )
    with pytest.raises(seqbench.InputError, match="The labels of 'goop' are '0', '1'"):
        seqbench.evaluate("claims/multifc", gold | {"label": ["true", "false"]}, gold=gold)
