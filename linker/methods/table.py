"""The parts of this folder, by kind and name, for `linker.registry`."""

PARTS: dict[str, dict[str, str]] = {
    "method": {
        "model": "linker.methods.link_model:LinkModel",
        "count": "linker.methods.page_count:PageCount",
        "hosts": "linker.methods.overlap:HostOverlap",
        "urls": "linker.methods.overlap:UrlOverlap",
        "pages": "linker.methods.pages:PageSimilarity",
        "windows": "linker.methods.windows:MentionWindows",
        "spelling": "linker.methods.spelling:Spelling",
        "jaccard": "linker.methods.contents:FieldJaccard",
        "tfidf": "linker.methods.contents:FieldTfIdf",
        "intelliclean": "linker.methods.contents:IntelliClean",
        "quasi_clique": "linker.methods.graphs.quasi_clique:QuasiClique",
        "distqc": "linker.methods.graphs.rerank:DistQC",
        "adaptive": "linker.adaptive.split_names:Adaptive",
    },
    "token": {
        "tf": "linker.methods.tokens:TfToken",
        "tfidf": "linker.methods.tokens:TfIdfToken",
        "wtfidf": "linker.methods.tokens:WebTfIdfToken",
        "infogain": "linker.methods.tokens:InformationGainToken",
        "chisquare": "linker.methods.tokens:ChiSquareToken",
        "none": "linker.methods.tokens:NoToken",
    },
    "document": {
        "whole": "linker.methods.documents:WholePages",
        "closest": "linker.methods.documents:ClosestPages",
        "first": "linker.methods.documents:FirstPageTokens",
        "pooled": "linker.methods.documents:PooledTokens",
        "each": "linker.methods.documents:EachPageTokens",
        "common": "linker.methods.documents:CommonTokens",
        "common_top": "linker.methods.documents:CommonTopTokens",
        "sentences": "linker.methods.documents:Sentences",
        "snippets": "linker.methods.documents:Snippets",
    },
    "similarity": {
        "jaccard": "linker.methods.similarities:Jaccard",
        "cosine": "linker.methods.similarities:Cosine",
        "dirichlet": "linker.methods.similarities:Dirichlet",
        "shrinkage": "linker.methods.similarities:Shrinkage",
    },
}
