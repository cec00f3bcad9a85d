"""Each format, in made-up files laid out as real exports are."""

# ruff: noqa: E501 (lines of sample files are kept whole)

import gzip
import json

import pytest

from corpora import Authorship, read_records
from corpora.records import Columns
from indexer import InputError

ORCID = ("orcid", "0000-0002-1825-0097")


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8", **columns):
        path = tmp_path / name
        content = text.encode(encoding)
        path.write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return read_records(path, Columns(**columns))

    return read


def names(record):
    return [one.name for one in record.authorships]


def test_scopus_gives_full_names_ids_and_affiliations(read):
    first, second = read(
        "scopus.csv",
        '\ufeff"Authors","Author full names","Author(s) ID","Title","Year","Source title","Affiliations",'
        '"Authors with affiliations","EID"\n'
        '"Roe J.; de Vries P.A.","Roe, Jane (57193000001); de Vries, Piet A. (7004000000)",'
        '"57193000001; 7004000000","On ice","2020","Polar Notes","Lab B, Oslo; Lab A, Leeds",'
        '"Roe J., Lab A, Leeds; de Vries P.A., Lab B, Oslo","2-s2.0-1"\n'
        '"[No author name available]","","[No author id available]","Preface","2021","Polar Notes","","","2-s2.0-2"\n',
    )
    assert first.authorships == (
        Authorship("Roe, Jane", (("scopus", "57193000001"),), ("Lab A, Leeds",)),
        Authorship("de Vries, Piet A.", (("scopus", "7004000000"),), ("Lab B, Oslo",)),
    )
    assert (first.id, first.year, first.fields["venue"]) == ("2-s2.0-1", 2020, "Polar Notes")
    assert second.authorships == ()


def test_older_scopus_has_commas_between_names(read):
    (record,) = read(
        "scopus.csv",
        'Authors,Author(s) ID,Title,Authors with affiliations\n"Roe J., Poe E.A.",11;22;,On ice,'
        '"Roe, J., Lab A, Leeds; Poe, E.A., Lab B"\n',
    )
    assert record.authorships == (
        Authorship("Roe J.", (("scopus", "11"),), ("Lab A, Leeds",)),
        Authorship("Poe E.A.", (("scopus", "22"),), ("Lab B",)),
    )


WOS = {
    "PT": "J",
    "AU": "Roe, J; Kozyrev, AN; Kozyrev, EA",
    "AF": "Roe, Jane; Kozyrev, A. N.; Kozyrev, E. A.",
    "TI": '"Cold" ice',
    "SO": "POLAR NOTES",
    "ID": "ICE; SNOW",
    "C1": "[Roe, Jane; Kozyrev, E. A.] Univ Leeds, Leeds, England; [Roe, Jane] Polar Inst, Oslo, Norway.",
    "RI": "Roe, Jane B/A-3872-2014",
    "OI": "kozyrev, Evgeny/0000-0002-1825-0097; , Alexander/0000-0001-0000-0009; Roe, Joan/0000-0001-0000-0017",
    "PY": "2020",
    "UT": "WOS:0001",
}
WOS_HEADINGS = (
    "Publication Type,Authors,Author Full Names,Article Title,Source Title,Keywords Plus,Addresses,"
    "Researcher Ids,ORCIDs,Publication Year,UT (Unique WOS ID)"
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("\t".join(WOS) + "\r\n" + "\t".join(WOS.values()) + "\t\r\n", "utf-16"),
        (WOS_HEADINGS.replace(",", "\t") + "\n" + "\t".join(WOS.values()), "utf-8"),
        (
            "FN Clarivate Analytics Web of Science\nVR 1.0\n"
            + "".join(
                f"{tag} "
                + (
                    value.replace("; ", "\n   ")
                    if tag in ("AU", "AF")
                    else value.replace("v, Ev", "v,\n   Ev")
                )
                + "\n"
                for tag, value in WOS.items()
            )
            + "ER\n\nEF",
            "utf-8-sig",
        ),
    ],
)
def test_web_of_science_ids_go_only_to_the_author_they_name(read, text, encoding):
    (record,) = read("savedrecs.txt", text, encoding)
    leeds = "Univ Leeds, Leeds, England"
    assert record.authorships == (
        Authorship("Roe, Jane", (("researcherid", "A-3872-2014"),), (leeds, "Polar Inst, Oslo, Norway")),
        Authorship("Kozyrev, A. N."),
        Authorship("Kozyrev, E. A.", (ORCID,), (leeds,)),
    )
    assert (record.id, record.fields["title"], record.year) == ("WOS:0001", '"Cold" ice', 2020)


def test_dspace_joins_language_columns_and_keeps_accepted_authorities(read):
    first, second = read(
        "items.csv",
        "id,collection,dc.contributor.advisor,dc.contributor.author,dc.contributor.author[en_US],"
        "dc.date.issued[],dc.title,dc.title[en_US]\n"
        '7,1/2,"Poe, E.","Roe, Jane::0000-0002-1825-0097::600||Ruiz Gil, Ana Inés::k9::600",,2019-05,,On ice\n'
        '8,1/2,,"Doe, J.::k1::300","Polar Institute||Roe, J.",2020,On snow,\n',
    )
    assert first.authorships == (
        Authorship("Roe, Jane", (ORCID,)),
        Authorship("Ruiz Gil, Ana Inés", (("dspace", "k9"),)),
    )
    assert (first.fields["title"], first.year) == ("On ice", 2019)
    assert second.authorships == (Authorship("Doe, J."), Authorship("Roe, J."))


def test_ids_that_do_not_line_up_with_the_names_go_to_nobody(read):
    short, aligned = read(
        "a.csv",
        f"authors,orcids\nJane Roe; Ed Poe,{ORCID[1]}\nPolar Institute; Jane Roe; Ed Poe,; ; {ORCID[1]}\n",
    )
    assert [one.identifiers for one in short.authorships] == [(), ()]
    assert [one.identifiers for one in aligned.authorships] == [(), (ORCID,)]


@pytest.mark.parametrize(
    ("heading", "value"),
    [("Author(s) ID", "5.7193E+10"), ("orcid", "0000-0000-0000-0000"), ("orcid", "none")],
)
def test_id_that_many_people_could_share_is_no_id(read, heading, value):
    assert read("a.csv", f"authors,{heading}\nJane Roe,{value}\n")[0].authorships == (Authorship("Jane Roe"),)


def test_csl_json(read):
    item = {
        "id": "roe20",
        "title": "On ice",
        "container-title": "Polar Notes",
        "issued": {"date-parts": [[2020, 5, 1]]},
        "author": [
            {"family": "Gogh", "given": "Vincent", "non-dropping-particle": "van"},
            {"family": "King", "given": "Martin", "suffix": "Jr."},
            {"literal": "NASA"},
        ],
        "editor": [{"family": "Poe", "given": "Ed"}],
    }
    (record,) = read("library.json", json.dumps([item], indent=2))
    assert names(record) == ["Vincent van Gogh", "Martin King Jr."]
    assert (record.id, record.year, record.fields["venue"], record.corporate) == (
        "roe20",
        2020,
        "Polar Notes",
        ("NASA",),
    )


@pytest.mark.parametrize("wrap", [lambda work: work, lambda work: {"meta": {"count": 1}, "results": [work]}])
def test_openalex(read, wrap):
    work = {
        "id": "https://openalex.org/W1",
        "display_name": "On ice",
        "publication_year": 2020,
        "primary_location": {"is_oa": False, "source": {"display_name": "Polar Notes"}},
        "authorships": [
            {
                "author": {
                    "id": "https://openalex.org/A5",
                    "display_name": "Jane Roe",
                    "orcid": f"https://orcid.org/{ORCID[1]}",
                },
                "institutions": [{"id": "https://openalex.org/I1", "display_name": "Leeds"}],
                "raw_author_name": "J. Roe",
            },
            {
                "author": {"id": None, "display_name": "Ed Poe"},
                "institutions": [],
                "raw_affiliation_strings": ["Oslo"],
            },
        ],
    }
    (record,) = read("works.jsonl.gz", json.dumps(wrap(work)))
    assert record.authorships == (
        Authorship("J. Roe", (("openalex", "A5"), ORCID), ("Leeds",)),
        Authorship("Ed Poe", (), ("Oslo",)),
    )
    assert (record.fields["title"], record.fields["venue"], record.year) == ("On ice", "Polar Notes", 2020)


def test_crossref(read):
    work = {
        "DOI": "10.1/x",
        "title": ["On ice"],
        "issued": {"date-parts": [[2020]]},
        "author": [
            {
                "given": "Jane",
                "family": "Roe",
                "ORCID": f"http://orcid.org/{ORCID[1]}",
                "affiliation": [{"name": "Leeds"}],
            }
        ],
    }
    (record,) = read("works.json", json.dumps({"status": "ok", "message": {"items": [work]}}))
    assert record[:4] == (
        "10.1/x",
        (Authorship("Jane Roe", (ORCID,), ("Leeds",)),),
        {"title": "On ice"},
        2020,
    )


def test_json_lines_as_python_writes_them(read):
    records = read(
        "a.jsonl",
        '{"id": 1, "authors": ["A B", null, "et al."], "year": NaN}\n\n{"id": 2, "Authors": "C D; E F"}',
    )
    assert [(record.id, names(record), record.year) for record in records] == [
        ("1", ["A B"], None),
        ("2", ["C D", "E F"], None),
    ]


BIBTEX = r"""% Encoding: UTF-8
@String{pn = "Polar Notes"}
@string{jr = {Roe, Jane}}
Some words between entries.
@Article{one,
  AUTHOR = {G{\"o}del, Kurt and Mar{\'\i}a Pe\~{n}a AND {\L}ukasz Dvo\v{r}\'ak and Fran\c{c}ois {\O}rsted
            and D.~E. Knuth and \'Eric Roy and {van der Berg}, {Anna} and {Barnes and Noble} and others},
  title  = {The {NP} problem \& 50% of $\alpha$},
% note = {left out},
  journal = pn # { Extra}, % so, really
  year = 1931,
}
%@article{gone,
%  author = {Left Out},
%}
@inproceedings(one, author = jr # " and Ed Poe", title = "On {"}ice{"}", crossref = {proc})
@proceedings{proc, editor = {Li, Na}, title = {Ice Days}, date = {2020-03}, year = {2020}}
"""


def test_bibtex(read):
    first, second, volume = read("a.bib", BIBTEX)
    assert names(first) == [
        "Gödel, Kurt",
        "María Peña",
        "Łukasz Dvořák",
        "François Ørsted",
        "D. E. Knuth",
        "Éric Roy",
        "van der Berg, Anna",
    ]
    assert first.corporate == ("Barnes and Noble",)
    assert first.fields == {"title": "The NP problem & 50% of α", "venue": "Polar Notes Extra"}
    assert (second.id, names(second), second.fields["venue"], second.year) == (
        "one#2",
        ["Roe, Jane", "Ed Poe"],
        "Ice Days",
        2020,
    )
    assert names(volume) == ["Li, Na"]


RIS = (
    "Provider: A publisher\r\n\r\nTY  - JOUR\r\nID  - r1\r\nAU  - Roe, Jane\r\nA1  - King, Martin, Jr.\r\nAU  - NASA,\r\n"
    "A2  - Poe, Ed\r\nTI  - On ice and\r\n  snow\r\nJO  - Polar Notes\r\nPY  - 2020/05/01/\r\nER  - \r\n\r\n"
    "TY - BOOK\r\nAU - Müller, Jo\r\nAD - Leeds\r\nT1 - Firn"
)


def test_ris(read):
    first, second = read("export.txt", RIS)
    assert (first.id, names(first), first.year) == ("r1", ["Roe, Jane", "King, Martin, Jr."], 2020)
    assert first.fields == {"title": "On ice and snow", "venue": "Polar Notes"}
    assert second.authorships == (Authorship("Müller, Jo", (), ("Leeds",)),)


@pytest.mark.parametrize("doctype", ['<!DOCTYPE dblp SYSTEM "dblp.dtd">', ""])
def test_dblp_needs_no_dtd(read, doctype):
    (record,) = read(
        "dblp.xml.gz",
        f'<?xml version="1.0" encoding="ISO-8859-1"?>\n{doctype}\n<dblp><article key="j/1">'
        f'<author orcid="{ORCID[1]}">J&uuml;rgen Ro&szlig;é</author><author>Wei Wang 0001</author>'
        "<title>H<sub>2</sub>O &amp; <i>ice</i>.</title><year>2020</year><journal>Polar Notes</journal></article>"
        '<www key="homepages/1"><author>A B</author><author>Al B</author><title>Home Page</title></www></dblp>',
        "latin-1",
    )
    assert record.authorships == (
        Authorship("Jürgen Roßé", (ORCID,)),
        Authorship("Wei Wang 0001", (("dblp", "Wei Wang 0001"),)),
    )
    assert (record.id, record.fields, record.year) == (
        "j/1",
        {"title": "H2O & ice.", "venue": "Polar Notes"},
        2020,
    )


def test_xml_never_takes_in_another_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("Jane Roe")
    with pytest.raises(InputError, match="XML"):
        read(
            "a.xml",
            f'<!DOCTYPE dblp [<!ENTITY x SYSTEM "{tmp_path}/other.txt">]><dblp><article><author>&x;</author></article></dblp>',
        )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "id,authors\n", "has no records"),
        ("a.csv", "title,author_list,year\nIce,A B,2020\n", r"found: title, author_list, year.*--name-field"),
        ("a.csv", "1,Jane Roe,Ice\n2,Ed Poe,Snow\n", "no column"),
        ("a.csv", "id,authors\n1,Roe, Jane\n", "line 2: 3 cells under 2 headings"),
        ("a.csv", 'id,authors\n1,"Jane Roe\n2,Ed Poe\n', "line 2: a quoted cell"),
        ("a.csv", "authors,date\nJane Roe,01/02/03\n", "line 2.*four-digit year"),
        ("a.csv", "id,authors\n1,\n", "no names"),
        ("a.jsonl", '{"authors": ["A B"]}\n{"authors": ["C', "line 2: not valid JSON"),
        ("a.jsonl", '{"writers": ["A B"]}', "found: writers"),
        ("a.json", '{"columns": ["id", "name"], "data": [["a", "A B"]]}', "is no record"),
        ("a.txt", "\x89PNG" + "\0" * 40, "not text"),
        ("a.json", "[" * 100_000, "deeply nested"),
        ("a.bib", "@book{a, author={A B}}\n@book{b, author={C D,\n title={x}\n", "line 2: broken BibTeX"),
        ("a.ris", "AU  - Roe, Jane\nER  - \n", "line 1: an author outside"),
        ("a.txt", "FN Web of Science\nVR 1.0\nPT J\nAU Roe, J\n", "cut short"),
        ("a.xml", "<dblp><article><author>A &nope; B</author>", "undefined entity"),
        ("a.xml", "<mods/>", "not DBLP"),
        ("a.xlsx", "PK\x03\x04junk", "not a readable workbook"),
        ("a.parquet", "PAR1junk", "not a readable Parquet"),
        ("a.warc", "WARC/1.0\r\n", "namelink index"),
    ],
)
def test_bad_file_is_refused_by_name_and_cause(read, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, text)
