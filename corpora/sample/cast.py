"""The made-up research groups of the sample, and the names under which their members publish."""

from collections.abc import Mapping
from typing import NamedTuple


class Person(NamedTuple):
    name: str
    papers: int = 4  # as first author under this name
    aliases: Mapping[str, int] = {}  # other spellings, each with its number of papers in the same group
    # A spelling used only on papers with strangers in another field, so that the records do not connect it.
    elsewhere: str = ""
    has_orcid: bool = False


class Group(NamedTuple):
    name: str
    institution: str
    host: str
    venues: tuple[str, ...]
    subjects: tuple[str, ...]
    methods: tuple[str, ...]
    members: tuple[Person, ...]  # the first leads it


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


NAMESAKE = "Wei Chen"

GROUPS = (
    Group(
        "Language Technology Group",
        "Northfield University",
        "northfield.example",
        _phrases("Northern Conference on Language Processing, Workshop on Treebanks and Grammars"),
        _phrases("""dependency parsing, treebank annotation, constituency parsing, morphological tagging,
            parsing of spoken Igbo, word alignment, grammar induction, parsing of legal text"""),
        _phrases("""tree-matching transducers, sparse lexical features, incremental beam search,
            cross-lingual transfer, latent syntactic categories, weighted chart decoding"""),
        (
            Person(
                "Margaret Okonkwo",
                7,
                {"M. Okonkwo": 2, "Okonkwo, Margaret": 2, "Margaret A. Okonkwo": 3},
                has_orcid=True,
            ),
            Person("John Smith", 5),
            Person(NAMESAKE, 6),
            Person("José Ibarrondo", 5, {"Jose Ibarrondo": 2}),
            Person("Ilse Varnhagen", 3, elsewhere="Ilse Roth"),
            Person("Priyanka Raghunathan", 5, {"Priyanka Ragunathan": 1}),
            Person("Daniel Achterberg", 4, {"Dan Achterberg": 2}),
            Person("Amina Tesfaye", 3, has_orcid=True),
        ),
    ),
    Group(
        "Ice and Climate Laboratory",
        "Skarvik Polar Institute",
        "skarvik.example",
        _phrases("Annals of Cold Region Science, Symposium on Ice and Climate"),
        _phrases("""glacier mass balance, meltwater drainage, glacier calving fronts, firn compaction,
            sea ice thickness, glacier surge cycles, permafrost thaw, snow albedo"""),
        _phrases("""airborne radar sounding, borehole thermometry, satellite altimetry,
            time-lapse photogrammetry, shallow ice cores, passive seismic arrays"""),
        (
            Person("Søren Møllegaard", 7, {"Soren Mollegaard": 2, "S. Møllegaard": 2}, has_orcid=True),
            Person("Jane Smith", 5, has_orcid=True),
            Person(NAMESAKE, 6, has_orcid=True),
            Person("Katherine Lindqvist", 5, {"Kate Lindqvist": 2}),
            Person("Pieter van der Hoeven", 4, {"van der Hoeven, Pieter": 2}),
            Person("William Harris", 3, elsewhere="Bill Harris"),
            Person("Tuuli Rautavaara", 4),
            Person("Anders Nygaard", 3),
        ),
    ),
    Group(
        "Structural Biology Unit",
        "Almenara Institute of Technology",
        "almenara.example",
        _phrases("Journal of Molecular Form, Letters in Protein Chemistry"),
        _phrases("""protein folding, membrane protein assembly, enzyme catalysis, chaperone binding,
            protein aggregation, ribosome stalling, kinase inhibition, peptide stability"""),
        _phrases("""cryogenic electron tomography, hydrogen exchange labelling, single-molecule fluorescence,
            directed mutagenesis, neutron scattering, coarse-grained simulation"""),
        (
            Person("Lucía Fernández Quiroga", 7, {"Lucia Fernandez-Quiroga": 2, "Lucía Fernández": 2}),
            Person(NAMESAKE, 5),
            Person("Hiroto Kuwabara", 5, {"Kuwabara Hiroto": 2}, has_orcid=True),
            Person("Dmitry Voloshenko", 4, {"Dmitrii Voloshenko": 2}),
            Person("Ana Costa", 3, elsewhere="Ana Ribeiro"),
            Person("Siobhán O'Dwyer", 4, {"Siobhan ODwyer": 1}),
            Person("Farid Benali", 4),
        ),
    ),
    Group(
        "Data Systems Laboratory",
        "University of Port Halden",
        "porthalden.example",
        _phrases("Transactions on Storage and Retrieval, Halden Database Forum"),
        _phrases("""query optimisation, transaction recovery, index compression, stream joins,
            replica placement, schema evolution, buffer management, cardinality estimation"""),
        _phrases("""log-structured merge trees, learned cost models, optimistic concurrency control,
            columnar execution, adaptive sampling, write-ahead logging"""),
        (
            Person("Robert Nakagawa", 7, {"Robert T. Nakagawa": 2, "R. Nakagawa": 2}),
            Person("Xiaoming Zhuang", 5, {"Xiao-Ming Zhuang": 2}, has_orcid=True),
            Person("Jürgen Haßler", 4, {"Juergen Hassler": 2}),
            Person("Thomas Berg", 3, elsewhere="Tamás Berg"),
            Person("Nadia Oyelaran", 4),
            Person("Maria Novak", 4),
            Person("Mario Novak", 3),
        ),
    ),
)

# One paper with each of the Smiths' groups would settle it. With strangers, nothing does.
AMBIGUOUS = "J. Smith"

# The papers of `Person.elsewhere` and `AMBIGUOUS`: title, venue and coauthor.
OUTSIDE_PAPERS = (
    ("Trade routes in Hanseatic merchants' letters", "Review of Maritime History", "Gunnar Ekdahl"),
    ("Bell tuning in village churches", "Acoustics Quarterly", "Odile Marchetti"),
    ("Orchard pollinators after a late frost", "Field Notes on Horticulture", "Temperance Mwangi"),
    ("Bicycle commuting across three winters", "Urban Transport Papers", "Casimir Dubois"),
    ("Teaching fractions through card games", "Primary School Mathematics", "Leilani Kahale"),
)

ACRONYMS = {
    "TMT": "tree-matching transducers",
    "IBS": "incremental beam search",
    "CLT": "cross-lingual transfer",
    "LSC": "latent syntactic categories",
    "GMB": "glacier mass balance",
    "ARS": "airborne radar sounding",
    "SIT": "sea ice thickness",
    "SIC": "shallow ice cores",
    "cryoET": "cryogenic electron tomography",
    "HXL": "hydrogen exchange labelling",
    "SMF": "single-molecule fluorescence",
    "LSM": "log-structured merge trees",
    "LCM": "learned cost models",
    "OCC": "optimistic concurrency control",
    "WAL": "write-ahead logging",
}
