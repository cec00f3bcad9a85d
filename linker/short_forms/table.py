"""The parts of this folder, by kind and name, for `linker.registry`."""

PARTS: dict[str, dict[str, str]] = {
    "expander": {
        "default": "linker.short_forms.model:Default",
        "letters": "linker.short_forms.model:Letters",
        "hosts": "linker.short_forms.searched:Hosts",
        "urls": "linker.short_forms.searched:Urls",
        "pages": "linker.short_forms.searched:Pages",
        "schwartz_hearst": "linker.short_forms.rules:SchwartzHearst",
        "alice": "linker.short_forms.rules:Alice",
        "adaptive": "linker.short_forms.adaptive:Adaptive",
    },
    "document": {"balanced": "linker.short_forms.searched:BalancedPages"},
}
