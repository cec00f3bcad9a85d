"""The benchmark suites, by name, for `linker.registry`."""

PARTS: dict[str, dict[str, str]] = {
    "suite": {
        "link": "linker.evaluation.suites.link:LinkSuite",
        "split-names": "linker.evaluation.suites.split_names:SplitNames",
        "people": "linker.evaluation.suites.people:People",
        "web-methods": "linker.evaluation.suites.split_names:WebMethods",
        "protocols": "linker.evaluation.suites.split_names:Protocols",
        "crawl-size": "linker.evaluation.suites.crawl_size:CrawlSize",
        "graphs": "linker.evaluation.suites.graphs:Graphs",
        "organisations": "linker.evaluation.suites.organisations:Organisations",
        "short-forms": "linker.evaluation.suites.short_forms:ShortForms",
        "long-forms": "linker.evaluation.suites.short_forms:LongForms",
        "adaptive": "linker.evaluation.suites.adaptive:AdaptiveShortForms",
        "adaptive-names": "linker.evaluation.suites.adaptive:AdaptiveSplitNames",
        "weps": "linker.evaluation.suites.weps:Weps",
        "weps-transfer": "linker.evaluation.suites.weps:WepsTransfer",
        "pseudonyms": "linker.evaluation.suites.weps:Pseudonyms",
        "weps-thesis": "linker.evaluation.suites.weps:WepsThesis",
        "weps-framework": "linker.evaluation.suites.weps:WepsFramework",
    },
}
