"""The shipped models, and the function that rebuilds each: `rebuild(inputs: Inputs, out: Path) -> None`."""

REBUILDERS = {
    "link": "linker.split.shipped:rebuild",
    "word-counts": "linker.split.shipped:recount_words",
    "organisations": "linker.organisations.training:rebuild",
    "organisation-words": "linker.organisations.training:recount_words",
    "combined": "linker.methods.combined.shipped:rebuild",
    "short-forms": "linker.short_forms.shipped:rebuild",
    "people": "linker.people.training:rebuild",
    "namesakes": "linker.namesakes.campaigns:rebuild",
}
