import random

import numpy as np
import pytest

from linker.short_forms.alignment import EVENTS, align, count_events
from linker.short_forms.forms import Forms
from linker.short_forms.letters import letter_fits
from linker.short_forms.rules import Alice, SchwartzHearst
from linker.short_forms.shortlist import SHORTLIST, every_pair, shortlist
from linker.short_forms.spelling import spell_longs, spell_shorts, words_of


def fits(short, *longs):
    return letter_fits([short], longs, *every_pair(np.array([0]), len(longs)))


def events(short, long):
    (counts,) = count_events(spell_shorts([short]), spell_longs([words_of(long)]), [0], [0])
    return {name: round(count, 3) for name, count in zip(EVENTS, counts, strict=True) if count}


@pytest.mark.parametrize(
    ("short", "right", "wrong"),
    [
        ("UNHCR", "United Nations High Commissioner for Refugees", "United Nations Human Settlements"),
        ("J. Am. Chem. Soc.", "Journal of the American Chemical Society", "Journal of Applied Catalysis"),
        ("Proc. Natl. Acad. Sci.", "Proceedings of the National Academy of Sciences", "Process Science"),
        ("P2P", "peer to peer", "public private partnership"),
        ("XML", "Extensible Markup Language", "Simple Markup Language"),
        ("R&D", "Research and Development", "Rural Development Agency"),
        ("EPFL", "École Polytechnique Fédérale de Lausanne", "European Food Law"),
        ("МГУ", "Московский государственный университет", "Московский институт"),
        ("北大", "北京大学", "清华大学"),
        ("u.s.a.", "UNITED STATES OF AMERICA", "UNITED ARAB EMIRATES"),
        (
            "NeurIPS",
            "Conference on Neural Information Processing Systems",
            "National Image Processing Society",
        ),
    ],
)
def test_the_right_long_form_is_plausible_and_fits_better(short, right, wrong):
    ours, other = fits(short, right, wrong)
    assert ours > max(other, 0)


def test_an_alignment_is_made_of_the_events_that_a_reader_would_name():
    assert events("ABc9", "3rd Workshop on Red Apple Bcd") == {
        "capital as initial": 1,
        "head as initial": 1,
        "small as second": 1,
        "used content": 2,
        **{f"passed {kind}": 1 for kind in ("aside", "generic", "linking", "content")},
        "gap first": round(np.log(2), 3),
        **{f"stray {what}": 1 for what in ("last", "head", "digit")},
        "pair": 1,
    }


def test_scores_are_finite_and_the_sum_of_their_events():
    rng = random.Random(0)
    shorts, longs = (
        [
            "",
            "()",
            "a" * most,
            *("".join(rng.choices("aAbB42 -(ßİé北&\u0301", k=rng.randrange(most))) for _ in range(60)),
        ]
        for most in (9, 80)
    )
    pairs = spell_shorts(shorts), spell_longs([*map(words_of, longs)]), *every_pair(np.arange(63), 63)
    assert np.isfinite(align(*pairs)).all()
    assert np.allclose(count_events(*pairs) @ list(EVENTS.values()), align(*pairs))


def test_a_long_list_gives_a_bounded_shortlist_that_holds_the_right_form():
    rng = random.Random(1)
    words = ["".join(rng.choices("bcdfghjklmnprstvwz", k=6)).title() for _ in range(500)]
    longs = sorted({" ".join(rng.sample(words, rng.randint(2, 5))) for _ in range(3000)})
    shorts = ["".join(filter(str.isupper, long)) for long in longs[::30]]
    rows, found = shortlist(Forms(shorts, longs), np.arange(len(shorts)))
    assert np.bincount(rows).max() <= SHORTLIST
    assert all(30 * short in found[rows == short] for short in range(len(shorts)))


@pytest.mark.parametrize(
    ("rule", "short", "long", "stretch"),
    [
        (SchwartzHearst, "KC", "Public Key Cryptography", "Key Cryptography"),
        (SchwartzHearst, "HSF", "Heat shock transcription factor", "Heat shock transcription factor"),
        (SchwartzHearst, "TTF-1", "Thyroid transcription factor 1", "transcription factor 1"),  # greedy
        (SchwartzHearst, "EC", "Public Key Cryptography", None),  # no word begins with E
        (SchwartzHearst, "AB", "Apple one two three four Berry", None),  # too many words
        (Alice, "KC", "Public Key Cryptography", "Key Cryptography"),
        (Alice, "ACL", "The Academy of Common Law", "Academy of Common Law"),
        (Alice, "COLING", "Conference on Computational Linguistics", "Computational Linguistics"),
        (Alice, "PC", "Public Key Cryptography Forum", "Public Key Cryptography Forum"),
        (Alice, "CK", "Public Key Cryptography", None),
        (Alice, "7", "7 Wonders", None),
    ],
)  # fmt: skip
def test_a_baseline_finds_the_stretch(rule, short, long, stretch):
    assert rule().finder(short)(long) == stretch
