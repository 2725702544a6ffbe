"""Files as people save them give the clean file's result, or a message that names the cause."""

import gzip
import io
import json
import lzma
import zipfile

import datasets
import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from sklearn.metrics import f1_score, roc_auc_score

import seqbench
from seqbench.core import archives

IDS = ["007", "7", "NA", "null", "a b", "é"]
TRUTH = [1, 0, 1, 0, 0, 1]
SCORES = [0.25, 5e-05, 0.75, 0.5, 1e-12, 2e-12]
ROWS = list(zip(IDS, SCORES, strict=True))
GOLD = {"id": IDS, "label": TRUTH}
AUC = roc_auc_score(TRUTH, SCORES)


def text(header="id,score\n", row="{},{}\n"):
    return header + "".join(row.format(*cells) for cells in ROWS)


def numbered(header, row):
    return header + "".join(row.format(at, *cells) for at, cells in enumerate(ROWS, 1))


def workbook(*sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return buffer.getvalue()


def parquet():
    buffer = io.BytesIO()
    pl.DataFrame({"id": IDS, "score": SCORES}).write_parquet(buffer)
    return buffer.getvalue()


RECORDS = [{"id": name, "score": score} for name, score in ROWS]
SAVED = {
    "clean": text(),
    "semicolons and decimal commas": text("id;score\n", "{};{}\n").replace(".", ","),
    "quoted decimal commas": text(row='{},"{}"\n').replace(".", ","),
    "tabs": text("id\tscore\n", "{}\t{}\n"),
    "pipes": text("id|score\n", "{}|{}\n"),
    "byte-order mark": "\ufeff" + text(),
    "Excel's UTF-16": text("id\tscore\r\n", "{}\t{}\r\n").encode("utf-16"),
    "CRLF": text().replace("\n", "\r\n"),
    "CR": text().replace("\n", "\r"),
    "no final newline": text().rstrip(),
    "pandas' index": pd.DataFrame(RECORDS).to_csv(),
    "ids as pandas' index": pd.DataFrame({"score": SCORES}, IDS).to_csv(),
    "R's write.csv": numbered('"","id","score"\n', '"{}","{}",{}\n'),
    "R's write.table": numbered('"id"\t"score"\n', '"{}"\t"{}"\t{}\n'),
    "no header": text(""),
    "no header, semicolons": text("", "{};{}\n").replace(".", ","),
    "header in another case": text(" ID , Score \n"),
    "usual names": text("claimID,Prediction\n"),
    "other order": text("score,id\n", "{1},{0}\n"),
    "a title": text("Scores of my model, run 2\n\nid,score\n"),
    "a title and metadata": text("Predictions;\nRun ID;12\n;\nid;score\n", "{};{}\n"),
    "Excel's sep line": text("sep=;\nid;score\n", "{};{}\n"),
    "empty rows": text("\n\nid,score\n", "{},{}\n,\n  \n\n"),
    "trailing separators": text("id,score,\n", "{},{},\n"),
    "spaces": text("id, score\n", " {} , {} \n"),
    "an open quote in TSV": text("id\tnote\tscore\n", '{}\t"so he said\t{}\n'),
    "a quoted line break": text("id,note,score\n", '{},"one,\n""two""",{}\n'),
    "gzip": gzip.compress(text().encode()),
    "xz": lzma.compress(text().encode()),
    "JSON lines": "\n".join(map(json.dumps, RECORDS)) + "\n\n",
    "JSON array": json.dumps(RECORDS, indent=1),
    "JSON object": json.dumps(dict(ROWS)),
    "Parquet": parquet(),
    "xlsx": workbook([["My scores"], [], ["ID", "Score"], *ROWS]),
    "xlsx after a sheet of notes": workbook([["Notes"]], [["id", "score"], *ROWS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_same_result(form, write):
    path = write("my [run] *.dat", SAVED[form])
    assert seqbench.evaluate("custom/scores", path, gold=GOLD)["auc"] == pytest.approx(AUC)


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(RECORDS),
        pd.DataFrame(RECORDS).set_index("id"),
        pd.Series(dict(ROWS), name="score"),
        pl.DataFrame(RECORDS).cast({"id": pl.Categorical}),
        pl.LazyFrame(RECORDS),
        datasets.Dataset.from_list(RECORDS).shuffle(0),
        RECORDS,
    ],
)
def test_frames(frame):
    assert seqbench.evaluate("custom/scores", frame, gold=GOLD)["auc"] == pytest.approx(AUC)


def test_standard_input(cli, write):
    gold = write("gold.csv", pd.DataFrame(GOLD).to_csv(index=False))
    packed = gzip.compress(text().encode())
    result = cli("evaluate", "custom/scores", "-", "--gold", gold, "--json", stdin=packed)
    assert result["metrics"]["auc"]["value"] == pytest.approx(AUC)


def test_typed_ids_match_text(write):
    gold = write("gold.xlsx", workbook([["id", "label"], [7, True], [10**14, False], [8, True]]))
    predictions = {"id": [8.0, 7.0, 1e14], "score": [1, 3, 2]}
    assert seqbench.evaluate("custom/scores", predictions, gold=gold)["auc"] == 0.5


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        (["Half true", "false", "false"], [" HALF  TRUE ", "False", "half true"]),
        (["Half true", "False", "false "], ["half true", "false", "half true"]),
        (["1", "0", "0"], ["1.0", "0.0", "True"]),
        (["TRUE", "FALSE", "0"], ["1", "0", "1,0"]),
    ],
)
def test_label_spellings(gold, predicted):
    result = seqbench.evaluate(
        "custom/labels", {"id": IDS[:3], "label": predicted}, gold={"id": IDS[:3], "label": gold}
    )
    assert result["macro_f1"] == pytest.approx(f1_score([1, 0, 0], [1, 0, 1], average="macro"))


def test_one_file_holds_gold_and_predictions(write):
    both = write("both.csv", "id,label,prediction\n1,a,a\n2,b,a\n3,b,b\n4,a,b\n")
    assert seqbench.evaluate("custom/labels", both, gold=both)["accuracy"] == 0.5


def test_labels_that_look_like_a_header_are_data(write):
    gold = write("gold.csv", "c1,y\nc2,n\nc3,class\n")
    assert seqbench.evaluate("custom/labels", gold, gold=gold).rows == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("id,score\n", "is empty"),
        ("[]", "is empty"),
        (text().replace("0.75", ""), "line 4: id 'NA', score ''"),
        (text().replace("0.75", "NaN"), "blank, NaN, infinite or not a number"),
        (text().replace("0.75", "high"), "score 'high'"),
        (text().replace("0.75", "inf"), "infinite"),
        (text().replace("0.75", "0,75"), "more fields than the header"),
        (text("id;score\n", "{};{}\n").replace("0.75", "1,250"), "decimals or thousands"),
        (text(row="{},\n"), "6 rows whose score is blank"),
        (numbered(",score\n", "{0},{2}\n"), "only counts the rows"),
        (text().replace("007", ""), "with no id"),
        (text().replace("null", '"null'), "not closed, first on line 5"),
        (text().encode("latin-1"), "line 7, is neither UTF-8 nor UTF-16"),
        (text("id,rank\n"), "no column named 'score'"),
        (text("id,prob_a,prob_b\n", "{},{},0\n"), "several columns that could be 'score'"),
        (text("", "{1}\n"), "Add that header"),
        (SAVED["JSON lines"].replace("0.75", "NaN"), "line 3: id 'NA', score 'NaN'"),
        (SAVED["JSON lines"].replace("0.75", "0.75,,"), "line 3, is not valid JSON"),
        (SAVED["JSON object"].replace("}", ', "7": 1}'), "repeated id"),
        ("[" * 200_000, "nested too deeply"),
        (SAVED["gzip"][:-9], "cannot be unpacked"),
        (SAVED["Parquet"][:-30], "damaged Parquet"),
        (SAVED["xlsx"][:-30], "cannot be unpacked"),
        (workbook(*[[["id", "score"], *ROWS]] * 2), "several sheets"),
        ("id,score" + "," * 20_000, "10,000 columns"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_cause_is_named(content, cause, write):
    with pytest.raises(seqbench.InputError) as error:
        seqbench.evaluate("custom/scores", write("p.csv", content), gold=GOLD)
    assert cause in str(error.value)


def test_an_unknown_header_is_not_scored_as_a_row(write):
    gold = write("gold.csv", "tweet,mood\nt1,glad\nt2,sad\n")
    with pytest.raises(seqbench.InputError, match="may or may not be data"):
        seqbench.evaluate("custom/labels", gold, gold=gold)


def test_letters_in_two_cases_need_naming():
    rows = {"id": ["1", "2"], "label": ["A", "a"]}
    with pytest.raises(seqbench.InputError, match="one label or two"):
        seqbench.evaluate("custom/labels", rows, gold=rows)
    swapped = rows | {"label": ["a", "A"]}
    assert (
        seqbench.evaluate("custom/labels", swapped, gold=rows, labels=["A", "a"])["accuracy"] == 0
    )


def test_expansion_limit_from_both_sides(write, monkeypatch):
    monkeypatch.setattr(archives, "ALWAYS_ALLOWED_BYTES", 1 << 20)
    within, past = (text() + "\n" * blank for blank in (1_000_000, 1_100_000))
    packed = write("within.gz", gzip.compress(within.encode()))
    assert seqbench.evaluate("custom/scores", packed, gold=GOLD)["auc"] == pytest.approx(AUC)
    with zipfile.ZipFile("past.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", past)
    for bomb in ("past.zip", write("past.gz", gzip.compress(past.encode()))):
        with pytest.raises(seqbench.InputError, match="holds more than 1 MiB"):
            seqbench.evaluate("custom/scores", bomb, gold=GOLD)
