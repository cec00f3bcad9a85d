"""The benchmark suites, by name, for `linker.registry`."""

PARTS: dict[str, dict[str, str]] = {
    "suite": {
        "short-forms": "linker.evaluation.suites.short_forms:ShortForms",
    },
}
