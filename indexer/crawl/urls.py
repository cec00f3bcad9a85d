"""URLs in one spelling, and their hosts."""

import re

_WEB_URL = re.compile(r"\s*(?:(https?):)?//(?:[^/?#@]*@)?(\[[^\]/]*\]|[^/?#:\s]+)(:\d*)?([/?][^#]*)?", re.I)
_DEFAULT_PORTS = {("http", ":80"), ("https", ":443")}


def normalize_url(url: str) -> str | None:
    """The URL with scheme and host in lower case, and no login, fragment or default port.

    None unless it is an HTTP or HTTPS URL.
    """
    parts = _WEB_URL.match(url)
    if not parts or not parts[1]:
        return None
    scheme, host, port, rest = parts.groups("")
    scheme = scheme.lower()
    if port == ":" or (scheme, port) in _DEFAULT_PORTS:
        port = ""
    return f"{scheme}://{host.lower()}{port}{'' if rest.startswith('/') else '/'}{rest.replace(' ', '%20')}"


def host_of(url: str) -> str:
    """The host of an absolute web link, in lower case; empty for any other link."""
    parts = _WEB_URL.match(url)
    return parts[2].lower().rstrip(".") if parts else ""


def sites_of(host: str) -> list[str]:
    """What `site:` can say to reach a host: the host and each domain above it."""
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
