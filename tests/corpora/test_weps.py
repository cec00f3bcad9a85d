import pytest

from corpora.weps import find_topics, read_clustering, unpack, write_clustering
from indexer.errors import InputError

FIRST = """<corpus search_string="Ada Marsh">
<doc rank="0" title="Ada Marsh plays the cello &amp;amp; the viola in Leeds" url="http://a.example/">
<snippet>Home</snippet></doc><doc rank="10" url="http://b.example/"/><doc rank="2" url="http://c.example/"/>
</corpus>"""
SECOND = """<corpus searchString="&quot;ADA MARSH&quot;"><doc rank="1" title="Home" url="http://a.example/">
<snippet>Ada Marsh plays</snippet></doc><doc rank="2" title="Two" url="http://b.example/"/></corpus>"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize("results", ["description_files/Ada_Marsh.xml", "web_pages/Ada_Marsh/Ada_Marsh.xml"])
def test_first_campaign(tmp_path, results):
    latin = '<meta charset="iso-8859-1"><title>Café</title><a href="http://x.example/">Ada</a>'.encode(
        "latin-1"
    )
    raw = "web_pages/Ada_Marsh/raw"
    write(tmp_path, {results: FIRST, f"{raw}/010/index.html": latin, f"{raw}/002/index.html": b"%PDF-1.2\0"})
    (topic,) = find_topics(tmp_path)
    name, pages = topic.read()
    assert (name, list(pages)) == ("Ada Marsh", [0, 2, 10])
    assert pages[0][1:3] == ("Home", "Ada Marsh plays the cello & the viola in Leeds")
    assert (pages[10].title, pages[10].text, pages[10].linked_hosts) == ("Café", "Café\nAda", ["x.example"])
    assert [page.unreadable for page in pages.values()] == [False, True, False]
    assert not any(page.text or page.unreadable for page in topic.read(bodies=False)[1].values())


@pytest.mark.parametrize("given", ["", "set", "set/metadata"])
def test_second_campaign_from_any_of_its_folders(tmp_path, given):
    write(tmp_path / "set", {"metadata/ADA_MARSH.xml": SECOND, "web_pages/ADA_MARSH/002.html": "<p>Body"})
    name, pages = find_topics(tmp_path / given)[0].read()
    assert (name, pages[1].title, pages[1].snippet, pages[2].text) == (
        "ADA MARSH",
        "Home",
        "Ada Marsh plays",
        "Body",
    )


def test_a_clustering_reads_back(tmp_path):
    write_clustering(tmp_path / "a.xml", [[3, 1], [2]])
    assert read_clustering(tmp_path / "a.xml") == [[3, 1], [2]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": ""}, "has no WePS results"),
        ({"gold_standard/A.xml": "<clustering/>"}, "has no WePS results"),
        ({"a/metadata/A.xml": SECOND, "b/metadata/A.xml": SECOND}, r"several WePS sets \(a, b\)"),
        ({"metadata/A.xml": "<corpus>"}, "A.xml is not well-formed"),
        ({"metadata/A.xml": "<html/>"}, "A.xml is not a WePS file"),
        ({"metadata/A.xml": '<corpus><doc rank="x"/></corpus>'}, "rank is 'x'"),
    ],
)
def test_bad_folders_are_named(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        find_topics(write(tmp_path, files))[0].read()


def test_a_file_that_is_no_archive_is_refused(tmp_path):
    with pytest.raises(InputError, match="tar archive"):
        unpack(write(tmp_path, {"a.tar": "text"}) / "a.tar", tmp_path / "out")
