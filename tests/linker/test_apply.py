# ruff: noqa: E501 (lines of sample files are kept whole)

import gzip
import json

import openpyxl
import pyarrow as pa
import pytest

import linker
from corpora import read_records
from corpora.tables import write_csv
from indexer import InputError

PREFERRED = {
    "J. Roe": "Jane Roe",
    "Jose Pena": "José Peña",
    "Roe, J.": "Roe, Jane",
    "Gogh, V.": "van Gogh, Vincent",
}


def write_result(folder, authorships):
    """From rows of record id, name and preferred name."""
    folder.mkdir(exist_ok=True)
    ids, names, preferred = zip(*authorships, strict=True)
    people = {name: f"P{number}" for number, name in enumerate(dict.fromkeys(preferred), 1)}
    write_csv(
        pa.table({"record_id": ids, "name": names, "person": [people[one] for one in preferred]}),
        folder / "authorships.csv",
    )
    write_csv(
        pa.table({"person": list(people.values()), "preferred_name": list(people)}), folder / "people.csv"
    )
    return folder


@pytest.fixture
def applied(tmp_path):
    def applied(name, content, preferred=PREFERRED, out=None, **options):
        path, copy = tmp_path / name, tmp_path / (out or f"new-{name}")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rows = [
            (one.id, name, preferred.get(name, name))
            for one in read_records(path)
            for name, *_ in one.authorships
        ]
        linker.apply(path, write_result(tmp_path / "result", rows), copy, force=True, **options)
        return copy.read_bytes().decode() if isinstance(content, str) else copy.read_bytes()

    return applied


# «old→new» is a name that changes. Everything else must come back byte for byte.
FILES = {
    "a.csv": '\ufeffExport\r\n\r\nid;title;authors;note\r\n1;"On J. Roe";"«J. Roe→Jane Roe»;Polar Institute; et al.";=1+1\r\n'
    ';;;\r\n2;"Two\r\nlines"; Ed Poe and «Jose Pena→José Peña»\r\n3;x;«J. Roe→Jane Roe»',
    "a.tsv": 'title\tauthors\n"Cold" ice\t«Roe, J.→Roe, Jane» (57193000001); Poe, E. (7004000000)\t\n',
    "dspace.csv": 'id,dc.contributor.author,dc.contributor.author[en]\n1,"Poe, E.||«Roe, J.→Roe, Jane»::k1::600","«Gogh, V.→van Gogh, Vincent»"\n',
    "zotero.csv": "Key,Author,Editor\nA,Ed Poe,J. Roe\nB,,«J. Roe→Jane Roe»\n",
    "frame.csv": ",authors\n0,\"['«J. Roe→Jane Roe»', 'Ed Poe']\"\n",
    "parts.csv": "Surname,Given name\nRoe,«J.→Jane»\n«Pena,Jose→Peña,José»\n",
    "long.csv": "paper_id,author\n1,«J. Roe→Jane Roe»\n2,Ed Poe\n1,«Jose Pena→José Peña»\n",
    "a.txt": "# Staff\r\n\r\n  «J. Roe→Jane Roe»\r\nEd Poe",
    "a.jsonl": '{"title":"J. Roe",  "x":1.50,"authors":["«J. Roe→Jane Roe»" ,"M\\u00fcller"]}\n\n'
    '{"authors": [{"orcid": null, "name": "«Jose Pena→Jos\\u00e9 Pe\\u00f1a»"}]}\n{"authors": "Ed Poe; «J. Roe→Jane Roe»"}',
    "csl.json": '[\n {\n  "author": [\n   {"family": "Roe",\n    "given": "«J.→Jane»"}, {"literal": "NASA"}\n  ]\n }\n]\n',
    "openalex.json": '{"results": [{"authorships": [{"author": {"display_name": "«Roe→Jane Roe»"}, "raw_author_name": "«J. Roe→Jane Roe»"}]}]}',
    "a.bib": '% J. Roe\n@string{jr = "J. Roe"}\n@book{author,\n  title = {J. Roe},\n% author = {J. Roe},\n'
    "  Author = {G{\\\"o}del, K. and\n\t«J.~Roe→Jane Roe» and {NASA} and «Jose Pena→Jos{\\'e} Pe{\\~n}a» and others},\n}\n"
    '@book{b, author = «jr # " and Ed Poe"→{Jane Roe and Ed Poe}», editor = {J. Roe}}\n@book{c, editor = "«J. Roe→Jane Roe»"}',
    "a.ris": "TY  - JOUR\r\nAU  - «Roe, J.→Roe, Jane»\r\nA2  - Roe, J.\r\nTI  - Roe, J.\r\nA1  - «Gogh, V.→van Gogh, Vincent» \r\nER  - \r\n",
}


def version(marked, side):
    head, *rest = marked.split("«")
    return head + "".join(part.split("»")[0].split("→")[side] + part.split("»")[1] for part in rest)


@pytest.mark.parametrize("name", FILES)
def test_nothing_but_the_names_changes(applied, name):
    assert applied(name, version(FILES[name], 0)) == version(FILES[name], 1)


@pytest.mark.parametrize("name", [name for name in FILES if name != "a.txt"])
def test_ids_are_added_once_and_the_copy_reads_the_same(applied, tmp_path, name):
    clean = version(FILES[name], 1)
    with_ids = applied(name, clean, ids=True)
    assert "person_ids" in with_ids
    assert "P1" in with_ids
    before, after = (read_records(tmp_path / one) for one in (name, f"new-{name}"))
    assert [one[:4] for one in before] == [one[:4] for one in after]
    assert applied(name, with_ids, ids=True) == with_ids


def test_one_name_becomes_different_people_by_authorship(tmp_path):
    (tmp_path / "a.csv").write_text("id,authors\n1,Y. Wang; Y. Wang\n2,Y. Wang\n3,Y. Wang\n")
    result = write_result(
        tmp_path / "result",
        [("1", "Y. Wang", "Yi Wang"), ("1", "Y. Wang", "Yu Wang"), ("2", "Y. Wang", "Yu Wang")],
    )
    done = linker.apply(tmp_path / "a.csv", result, tmp_path / "b.csv", ids=True)
    assert (
        tmp_path / "b.csv"
    ).read_text() == "id,authors,person_ids\n1,Yi Wang; Yu Wang,P1; P2\n2,Yu Wang,P2\n3,Y. Wang,\n"
    assert (done.changed, done.unknown) == (3, 1)
    assert done.authorships["person"].to_pylist() == ["P1", "P2", "P2", None]


def test_preferred_name_takes_the_order_of_the_file(applied):
    preferred = {"Berg, A.": "Anna van der Berg", "J. Roe": "Roe, Jane"}
    assert applied("a.csv", 'id,authors\n1,"Berg, A."\n', preferred) == 'id,authors\n1,"van der Berg, Anna"\n'
    assert (
        applied("a.csv", 'id,authors\n1,"J. Roe, E. Poe"\n', preferred)
        == 'id,authors\n1,"Jane Roe, E. Poe"\n'
    )


def test_new_name_stays_text(applied):
    assert applied("a.csv", "id,name\n1,J. Roe\n", {"J. Roe": '=A1,"x"'}) == 'id,name\n1,"\'=A1,""x"""\n'
    assert (
        applied("a.bib", "@book{a, author={J. Roe}}", {"J. Roe": "R&D Roe}"})
        == r"@book{a, author={R{\&}D Roe{\}}}}"
    )


def test_encoding_and_gzip_are_kept(applied):
    text = "id,authors\n1,Jose Pena; Jürgen Müller\n"
    copy = applied("a.csv.gz", gzip.compress(text.encode("cp1252")))
    assert gzip.decompress(copy).decode("cp1252") == text.replace("Jose Pena", "José Peña")
    assert "Łukasz" in applied("a.csv", text.encode("cp1252"), {"Jose Pena": "Łukasz Pena"}).decode(
        "utf-8-sig"
    )


def test_other_formats_are_converted(applied, tmp_path):
    book = openpyxl.Workbook()
    for row in [["id", "authors", "genre"], [1, "J. Roe; Ed Poe", "Drama"]]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    content = (tmp_path / "book.xlsx").read_bytes()
    assert (
        applied("a.xlsx", content, out="a.csv")
        == b"id,authors,person_ids,genre\n1,Jane Roe; Ed Poe,P1; P2,Drama\n"
    )
    assert json.loads(applied("a.xlsx", content, out="a.jsonl"))["authors"][0] == {"name": "Jane Roe"}
    with pytest.raises(InputError, match=r"ends in \.csv or \.jsonl"):
        applied("a.xlsx", content)


def test_files_linked_together_are_applied_together_or_alone(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text("id,authors\n1,J. Roe\n")
    result = write_result(
        tmp_path / "result", [("a.csv:1", "J. Roe", "Jane Roe"), ("b.csv:1", "J. Roe", "John Roe")]
    )
    copies = linker.apply(paths, result, tmp_path / "clean").files
    assert [copy.read_text().split(",")[-1] for copy in copies] == ["Jane Roe\n", "John Roe\n"]
    assert linker.apply(paths[1], result).authorships["new_name"].to_pylist() == ["John Roe"]


def test_command_never_replaces_an_input_or_another_file(tmp_path, namelink):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text("id,authors\n1,J. Roe\n")
    write_result(tmp_path / "result", [("1", "J. Roe", "Jane Roe")])

    def run(*more, code):
        return namelink(
            "apply", "a.csv", "--result", "result", "--out", *more, code=code, cwd=tmp_path
        ).stderr

    assert "is an input" in run("a.csv", "--force", code=2)
    assert "--force" in run("b.csv", code=2)
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text() == "id,authors\n1,J. Roe\n"
    assert "Changed 1 of 1" in run("b.csv", "--force", code=0)


def test_result_of_other_records_is_refused(tmp_path):
    result = write_result(tmp_path / "result", [("1", "J. Roe", "Jane Roe")])
    with pytest.raises(InputError, match="none of the authorships"):
        linker.apply([{"id": 2, "authors": "Ed Poe"}], result)
    with pytest.raises(InputError, match=r"no authorships\.csv"):
        linker.apply([{"id": 1, "authors": "J. Roe"}], tmp_path)
