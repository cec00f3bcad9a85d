"""The parts of this folder, by kind and name, for `linker.registry`."""


def _in(module: str, **classes: str) -> dict[str, str]:
    return {name: f"linker.namesakes.{module}:{cls}" for name, cls in classes.items()}


PARTS: dict[str, dict[str, str]] = {
    "clusterer": {
        **_in("learned", learned="Learned"),
        **_in("pipeline", pipeline="Pipeline", thesis="Thesis", framework="Framework"),
        **_in("pipeline", all_in_one="AllInOne", one_in_one="OneInOne"),
    },
    "extraction": _in(
        "extraction", metadata="Metadata", body="Body", main_text="MainText", windows="Windows"
    ),
    "feature": {
        **_in("features", tokens="Tokens", bigrams="Bigrams", terms="Terms", nouns="Nouns"),
        **_in("features", entities="Entities", targeted_entities="TargetedEntities"),
        **_in("features", link_hosts="Hosts", link_domains="Domains", url_tokens="UrlTokens"),
    },
    "tagger": _in("tagging", rules="Rules", spacy="Spacy"),
    "weighting": _in("weighting", tf_idf="TfIdf", soft_tf_idf="SoftTfIdf", lsa="Lsa", lda="Lda"),
    "combination": _in("combination", concatenate="Concatenate", maximum="Maximum", average="Average"),
    "adjustment": _in("combination", biography="Biography"),
    "clustering": _in(
        "clustering",
        single="SingleLink",
        complete="CompleteLink",
        average="AverageLink",
        two_stage="TwoStage",
    ),
}
