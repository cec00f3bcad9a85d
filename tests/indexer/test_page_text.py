import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from indexer.analysis import tokens
from indexer.crawl.pages import read_html
from indexer.scanner import scan
from indexer.store.arrays import Strings
from indexer.store.invert import invert


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p><b>J</b>ohn <i>Lee</i></p><p>Bo<br>Wu", "John Lee\nBo\nWu"),
        ("<table><tr><td>Ann<td>Lee</table>", "Ann\nLee"),
        ("Ann Lee<sup>1,2</sup>Bo Wu<sup><a href=#b>b</a></sup>", "Ann Lee 1,2 Bo Wu b"),
        ("Ann Lee<sup>a</sup> on the 1<sup>st</sup>, M<sup>c</sup>Coy", "Ann Lee a on the 1st, McCoy"),
        ("<pre>a\nb</pre>c\nd", "a\nb\nc d"),
        ("a <<b>p> b < c &lt; d", "a <p> b < c < d"),
        ("<?xml version='1.0'?><!doctype html><!-- <p>no --->a<!-->b", "ab"),
        ("<script>if (a<b) '</p>'</script><script src=x />a<style>p{}</STYLE >b", "ab"),
        ("<template><p>no</template><textarea><b>x</b></textarea>", "<b>x</b>"),
        ("<title>A <b> &amp; B</title><svg><title>logo</title></svg>", "A <b> & B\nlogo"),
        ("<p title='a > b'>x<img alt=\"<p>\">y", "x\ny"),
    ],
)
def test_text(html, text):
    assert read_html(html).text.decode() == text


def test_title_and_linked_hosts():
    page = read_html('<svg><title>logo</title></svg><A HREF="//B.org./x">b</A><a href="/?to=http://c.org">c')
    assert (page.title, page.linked_hosts) == ("", ["b.org"])
    assert read_html("<title>\n Ann&nbsp;Lee </title>").title == "Ann Lee"


def test_letters_equal_those_of_the_full_parse():
    """Leaving tags out before parsing changes only the white space."""
    pieces = """<p> </p> <div> </div> <b> </b> <li> <br> <a\thref="//a.org/?x>y"> </a> <span\tclass=x> </span>
        <script>a<b</script> <style>p{}</style> <!--c--> <template>t</template> <textarea><i></textarea>
        <pre> </pre> <sup> </sup> &amp; &eacute; <\t word é 王 > "'""".replace("\n", " ").split(" ")
    rng = random.Random(1)
    for _ in range(500):
        html = "".join(rng.choices(pieces, k=30))
        tree = LexborHTMLParser(html)
        tree.strip_tags(["script", "style"])
        assert "".join(read_html(html).text.decode().split()) == "".join(tree.body.text().split()), html


def test_scanner_and_dictionary_equal_the_plain_tokenizer():
    rng = random.Random(2)
    pieces = ["a", "B", "aaaaaaaa", "a" * 31, " ", "-", "é", "e\u0301", "ß", "王", "\xad", "ﷺ", "²", "𝐀", "Ж"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(40))) for _ in range(2000)]
    scanned = scan([text.encode() for text in texts])
    terms = [term.decode() for term in scanned.terms()]
    for number, text in enumerate(texts):
        start, end = scanned.token_starts[number : number + 2]
        assert [terms[term] for term in scanned.tokens[start:end]] == tokens(text)
    assert Strings(invert(scanned, len(texts))[0], "term").tolist() == sorted(set(scanned.terms()))
