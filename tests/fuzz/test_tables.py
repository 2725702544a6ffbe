"""What fuzzing found in predictions, gold files and task files."""

import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter

import seqbench
from seqbench.baselines.own_inputs import own_inputs
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task_file import files_of
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.reader import read_table
from tools.fuzz.mutations import gzipped, parquet, tarred, zipped

GOLD = {"id": ["a", "b"], "label": ["x", "y"]}
FILLER = [(f"row{number}", "plain") for number in range(250)]
TASK = 'name = "lab/found"\nkind = "labels"\nfiles = "rows.csv"\ninputs = ["text"]\n'
ROWS = "id,text,label,reference,split\na,one,x,p,train\nb,two,y,q,test\n"


def rows_of(path):
    return read_table(path, Layout((Column("id"), Column("text")))).collect("id", "text").rows()


def workbook(*far_cell):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("id", "label"), ("a", "x"), ("b", "y")]):
            sheet.write_row(number, 0, row)
        if far_cell:
            sheet.write(*far_cell, "a note")
    return buffer.getvalue()


@pytest.mark.parametrize("text", ['a "b" c', "a\nb", "a\tb\n\nc"])
@pytest.mark.parametrize("place", [0, 198, 250])
def test_a_quoted_tsv_cell_is_read_alike_in_any_row(text, place, write):
    rows = [*FILLER[:place], ("odd", text), *FILLER[place:]]
    frame = pl.DataFrame(rows, ["id", "text"], orient="row")
    assert rows_of(write("rows.tsv", frame.write_csv(separator="\t"))) == rows


@pytest.mark.parametrize("texts", [('"open', "between", 'close"'), ('"whole"', '5" disk', "c")])
def test_stray_quotes_in_tsv_stay_and_swallow_no_rows(texts, write):
    rows = list(zip("abc", texts, strict=True))
    assert rows_of(write("rows.tsv", "\n".join(map("\t".join, [("id", "text"), *rows])))) == rows


@pytest.mark.parametrize("content", ["id text\ra x\rb y\r", "id text\na\xa0x\nb y\n"])
def test_spaced_columns_with_odd_line_ends_and_spaces(content, write):
    assert rows_of(write("rows.txt", content)) == [("a", "x"), ("b", "y")]


def test_a_key_that_json_lines_have_only_late_is_not_passed_over(write):
    records = [{"id": id_, "label": "x"} for id_, _ in FILLER]
    records[-1]["group"] = "late"
    gold = write("gold.jsonl", "\n".join(map(json.dumps, records)))
    with pytest.raises(seqbench.InputError, match="249 rows with a blank group"):
        seqbench.evaluate("custom/labels", gold, gold=gold)


@pytest.mark.parametrize("spelled", [json.dumps, repr])
def test_escapes_in_a_list_cell_are_decoded(spelled):
    items = ["café", 'a "b"', "it's", "c\\d"]
    gold, answers = {"id": ["u"] * 4, "item": items}, {"id": ["u"], "item": [spelled(items)]}
    assert seqbench.evaluate("custom/lists", answers, gold=gold)["recall@10"] == 1
    schema = pl.Schema({"tags": pl.List(pl.String)})
    assert own_inputs({"tags": [spelled(items)]}, schema, ())["tags"].to_list() == [items]


def test_a_no_break_space_ends_a_sentence():
    gold = {"id": ["a"], "sentences": ["It rained.\xa0We left."], "reference": ["We left."]}
    answers = {"id": ["a"], "picks": ["[1]"]}
    assert seqbench.evaluate("custom/extracts", answers, gold=gold)["rouge1"] == 1


def without_sheets():
    with zipfile.ZipFile(io.BytesIO(workbook())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {"xl/workbook.xml": b"<workbook><sheets></sheets></workbook>"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: '[{"id": "a", "label": "\\ud800"}]', "half of a character"),
        (lambda: '{"id\\ud800": "a", "label": "x"}\n' * 2, "half of a character"),
        (without_sheets, "damaged workbook"),
        (lambda: workbook(9_999, 16_383), "10,000 rows and 16,384 columns"),
    ],
)
def test_bad_predictions(content, cause, write):
    with pytest.raises(seqbench.InputError, match=cause):
        seqbench.evaluate("custom/labels", write("answers", content()), gold=GOLD)


def test_a_note_near_the_table_is_passed_over(write):
    assert (
        seqbench.evaluate("custom/labels", write("a", workbook(2, 30)), gold=GOLD)["accuracy"] == 1
    )


def test_an_archive_that_is_cut_within_its_first_header(write):
    gold = write("gold.tar.gz", gzipped(tarred({"a.tsv": b"1\tA\tText\t0\n"}))[:40])
    with pytest.raises(seqbench.InputError, match="cannot be unpacked"):
        seqbench.evaluate("debates/clef2019", write("a.tsv", "1\t0.5\n"), gold=gold)


def test_a_tilde_that_names_no_home_is_part_of_the_name(write, cli):
    write("~$rows.csv", ROWS)
    write("task.toml", TASK.replace("rows.csv", "~$rows.csv"))
    assert "accuracy" in cli("evaluate", "task.toml", write("~$p.csv", "id,label\nb,y\n").name)
    assert "does not exist" in cli("evaluate", "task.toml", "~$other.csv", status=2)


def test_the_column_named_label_is_the_answer_and_can_be_a_slice(write):
    table = write("rows.csv", ROWS)
    task = find_task(write("task.toml", TASK + 'slices = ["label", "id"]'))
    assert task.scan("test").collect().rows() == [("b", "two", "y")]
    assert files_of(task) == [table]


@pytest.mark.parametrize("number", ["9" * 30, "nan", "inf"])
def test_a_task_files_numbers_are_finite(number, write):
    with pytest.raises(seqbench.InputError, match="liked_from must be"):
        find_task(write("task.toml", f"{TASK}liked_from = {number}"))


def test_a_base_with_derived_columns_takes_a_plain_table(write):
    write("rows.csv", "question,text,label\n" + "".join(f"{n},t{n},{n % 2}\n" for n in range(9)))
    base = TASK.replace('kind = "labels"', 'base = "gaze/fakenewsperception"')
    assert len(seqbench.inputs(write("task.toml", base))) == 9


@pytest.mark.parametrize("text", ["a b c", "rock|pop", "a;b"])
def test_one_column_of_like_texts_is_not_split(text, write):
    table = read_table(write("rows.csv", "text\n" + f"{text}\n" * 20), Layout((Column("text"),)))
    assert table.collect("text")["text"].to_list() == [text] * 20


def typed_task(write, column):
    rows = pl.read_csv(ROWS.encode()).with_columns(column)
    write("rows.csv", parquet(rows))
    return write("task.toml", TASK)


def test_nested_parquet_types_become_plain_ones(write):
    nested = pl.concat_list(pl.struct(pl.concat_arr(pl.col("text").cast(pl.Categorical))))
    texts = seqbench.inputs(typed_task(write, nested))["text"]
    assert texts.dtype == pl.List(pl.Struct({"text": pl.List(pl.String)}))
    assert texts.to_list() == [[{"text": ["two"]}]]


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (pl.concat_arr("id"), "it needs text"),
        (pl.struct(pl.col("text").cast(pl.Binary)), "holds Binary values"),
        (pl.lit(1, pl.Int128).alias("text"), "holds Int128 values"),
    ],
)
def test_parquet_types_that_no_dataset_holds(column, cause, write):
    with pytest.raises(seqbench.InputError, match=cause):
        find_task(typed_task(write, column))


@pytest.mark.parametrize("mark", ",|")
def test_the_limit_on_columns_counts_columns_and_not_marks_in_a_cell(mark, write):
    assert rows_of(write("full", f"id{mark}text{f'{mark}c' * 9_998}\na{mark}b\n")) == [("a", "b")]
    with pytest.raises(seqbench.InputError, match="over 10,000 columns"):
        rows_of(write("wide", f"id{mark}text{f'{mark}c' * 9_999}\na{mark}b\n"))
    assert rows_of(write("cell", f"id\ttext\na\t{mark * 20_000}\n")) == [("a", mark * 20_000)]


def test_a_bar_within_a_written_out_list_is_kept():
    schema = pl.Schema({"candidates": pl.List(pl.String)})
    rows = own_inputs({"candidates": ['["a|b", "c"]', "a|b"]}, schema, ())
    assert rows["candidates"].to_list() == [["a|b", "c"], ["a", "b"]]


@pytest.mark.parametrize("count", [10**12, 2**63 - 1])
def test_a_workbook_that_declares_too_many_texts(count, write):
    with zipfile.ZipFile(io.BytesIO(workbook())) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    shared = parts["xl/sharedStrings.xml"]
    parts["xl/sharedStrings.xml"] = shared.replace(b'uniqueCount="6"', b'uniqueCount="%d"' % count)
    with pytest.raises(seqbench.InputError, match="damaged workbook"):
        seqbench.evaluate("custom/labels", write("a.xlsx", zipped(parts)), gold=GOLD)


@pytest.mark.parametrize("dtype", [pl.Int64, pl.List(pl.String)])
def test_a_struct_is_not_taken_for_what_it_holds(dtype):
    rows = pl.DataFrame({"cell": pl.Series([None], dtype=dtype).to_frame().to_struct()})
    with pytest.raises(seqbench.InputError, match="The cell column"):
        own_inputs(rows.with_columns(id=pl.lit("a")), pl.Schema({"cell": dtype}), ())


def test_digits_of_other_scripts_are_refused_as_numbers(write):
    schema = pl.Schema({"text": pl.String, "line": pl.Int64})
    with pytest.raises(seqbench.InputError, match="as a line"):
        own_inputs(write("talk.tsv", "1\tA\tYes.\n٣\tB\tNo.\n"), schema, ("text",))
    gold = {"id": ["a"], "sentences": ["It rained. We left."], "reference": ["We left."]}
    with pytest.raises(seqbench.InputError, match="picks"):
        seqbench.evaluate("custom/extracts", {"id": ["a"], "picks": ["[٣]"]}, gold=gold)
