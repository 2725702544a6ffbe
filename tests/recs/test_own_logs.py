"""A user's logs: how they are cut, and that every model learns from them and serves them."""

import numpy as np
import polars as pl
import pytest

import seqbench
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.logs import read_log
from seqbench.core.errors import InputError

FIXED = {"tune": False}
READER = FIXED | {"width": 24, "epochs": 10, "learning_rate": 0.03, "rivals": 32, "dropout": 0}
CODER = FIXED | {"width": 24, "code": 8, "epochs": 5, "learning_rate": 0.02}
CASES = {
    "walks": {
        **dict.fromkeys(("ease", "sequential-rules"), FIXED),
        "ranker-stack": {"questions": 150, "rounds": 5},
        "history-cnn": READER | {"tune": True, "epochs": 3},
    },
    "domains": {
        **dict.fromkeys(("jaccard-item-knn", "pathrank"), FIXED),
        "heterec": {"factors": 4, "clusters": 2},
    },
    "papers": {
        **dict.fromkeys(("title-network", "adversarial-autoencoder"), CODER),
        "autoencoder": CODER | {"title": False},
        "svd": FIXED | {"rank": 4},
        "co-occurrence": {},
        "ranker-stack": {"questions": 150, "rounds": 5},
    },
}


@pytest.mark.parametrize(("data", "model"), [(d, m) for d, models in CASES.items() for m in models])
def test_a_model_learns_what_was_planted_and_serves_a_log(data, model, request):
    folder = request.getfixturevalue(data)
    run = seqbench.run(folder, model, settings=CASES[data][model], save="model")
    assert (
        seqbench.compare(folder, run, seqbench.run(folder, "popularity")).pairs[0].difference > 0.05
    )
    inputs = seqbench.inputs(folder)
    seen = inputs.select("id", "history").explode("history").unnest("history")
    assert run.predictions.join(seen, ["id", "item"]).is_empty()
    if data != "domains":  # where the saved model is one more, fitted on all folds
        again = seqbench.evaluate(folder, seqbench.predict("model", inputs.reverse()))
        assert again["mrr"] == pytest.approx(seqbench.evaluate(folder, run)["mrr"], abs=1e-3)
    served = seqbench.predict("model", folder / "log.csv")
    assert served["id"].n_unique() == {"walks": 150, "domains": 2 * 91, "papers": 400}[data]
    assert served["score"].is_finite().all()


def test_only_the_source_tells_the_taste_of_a_user_with_no_known_item(domains):
    seqbench.run(domains, "implicit-mf", settings=FIXED | {"factors": 4, "ridge": 3}, save="with")
    seqbench.run(domains, "ease", settings=FIXED | {"source": False}, save="without")
    log = {"user": ["ann"] * 3 + ["bob"] * 3, "item": [1, 5, 9, 2, 6, 10], "domain": ["BOOK"] * 6}

    def films(model, user):
        best = seqbench.predict(model, log).filter(id=f"{user}:film")["item"].head(10)
        return best.str.strip_prefix("film:").cast(pl.Int64)

    assert set(films("with", "ann") % 4) == {1}
    assert set(films("with", "bob") % 4) == {2}
    assert films("without", "ann").equals(films("without", "bob"))


def test_the_context_of_a_request_is_used(walks):
    with_it, without = (
        seqbench.evaluate(walks, seqbench.run(walks, "history-lstm", settings=READER | change))
        for change in ({"epochs": 25, "batch_size": 16}, {"context": False})
    )
    assert with_it["recall@1"] > 0.6 > without["recall@1"]  # blind to the device, half is the most


def test_items_that_were_passed_over_sink(walks, write):
    log = pl.read_csv(walks / "log.csv").with_columns(clicked=1)
    pl.concat([log, log.with_columns(movieId=pl.lit("i0"), clicked=0)]).write_csv("log.csv")
    task = write("task.toml", (walks / "task.toml").read_text())

    def place(weight):
        run = seqbench.run(
            task, "history-lstm", settings=READER | {"passed_over": weight, "epochs": 3}
        )
        ranked = run.predictions.with_columns(place=pl.int_range(pl.len()).over("id"))
        return ranked.filter(item="i0")["place"].mean()

    assert place(3) > place(0) + 10


def test_trending_and_explicit_factors(walks):
    stars = seqbench.run(walks, "explicit-mf", settings=FIXED | {"ridge": 1, "factors": 2})
    best = stars.predictions.group_by("id").head(3)["item"].str.slice(1).cast(pl.Int64)
    assert (best % 5 == 4).all()
    seqbench.run(walks, "trending", settings=FIXED | {"memory": 1e-5}, save="model")
    log = pl.read_csv(walks / "log.csv")
    first = seqbench.predict("model", {"user": ["new"], "item": ["other"], "time": [1]})["item"][0]
    assert first in log["movieId"].slice(1660, 20)  # the last ratings before the test period


def test_a_log_is_read_in_order_with_what_was_passed_over(write):
    lines = [
        "Customer;Product;Date;Clicked",
        *("ann;c;03.02.2024;yes", "ann;x;03.02.2024;no", "ann;a;13.01.2024;yes"),
        *("ann;y;20.01.2024;no", "ann;a;04.02.2024;yes", "ann;z;05.02.2024;no"),
    ]
    log = read_log(write("log.csv", "\n".join(lines)), {})
    assert log.select("item", "passed").rows() == [("a", []), ("c", ["x", "y"])]
    assert np.diff(log["time"]) == [21 * 86_400]


@pytest.mark.parametrize(
    ("base", "log", "complaint"),
    [
        ("recs/movielens-next", "user,item\na,b", "no column named 'time'"),
        ("recs/movielens-next", "user,item,time\na,b,1\na,c,2", "gives no rows for"),
        ("recs/movielens-next", "user,item,time\na,b,01/02/2024", "day or with the month"),
        ("recs/movielens-100k", "user,item,clicked\na,b,maybe", "not 0 or 1"),
        ("recs/movielens-100k", "user,item,rating\na,b,good", "no number"),
        ("recs/douban-cold-start", "user,item,domain\na,b,c", "needs 10 users"),
        ("papers/vispub-citations", "id,item,year\na,b,2020", "three different times"),
        ("reading/sst", "user,item\na,b", "its base is one of"),
    ],
)
def test_a_log_that_cannot_be_used_is_refused(base, log, complaint, write):
    write("log.csv", log)
    with pytest.raises(InputError, match=complaint):
        find_task(write("task.toml", f'name = "a/b"\nbase = "{base}"\ninteractions = "log.csv"'))


def test_the_order_of_a_logs_rows_changes_nothing(walks, write):
    pl.read_csv(walks / "log.csv").reverse().write_csv("log.csv")
    assert (
        find_task(write("task.toml", (walks / "task.toml").read_text())).pin == find_task(walks).pin
    )


def test_an_own_extracts_task(write):
    rows = [f'{n},"One is {n}. Two is here. Three too.",Two is here.' for n in range(40)]
    write("notes.csv", "\n".join(["id,sentences,reference", *rows]))
    task = write("task.toml", 'name = "a/b"\nkind = "extracts"\nfiles = "notes.csv"')
    inputs = seqbench.inputs(task)
    assert (inputs["sentences"].list.len() == 3).all()
    assert seqbench.evaluate(task, inputs.select("id", picks=[1]))["rouge1"] in (1, 100)


def test_an_autoencoder_can_learn_from_hidden_items_and_tune_its_pull(papers):
    settings = CODER | {"loss": "hidden", "tune": True, "epochs": 3}
    run = seqbench.run(papers, "adversarial-autoencoder", settings=settings)
    assert seqbench.compare(papers, run, seqbench.run(papers, "popularity")).pairs[0].low > 0.05
