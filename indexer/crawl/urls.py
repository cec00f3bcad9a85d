"""URLs in one spelling, and their hosts."""

import re
from urllib.parse import quote

MAX_URL_CHARACTERS = 8192
LOCAL_FILE = "file://localhost"  # how the URL of a saved page begins if its address on the web is unknown

_CONTROLS = r"\x00-\x20\x7f-\x9f\u2028\u2029"
_WEB_URL = re.compile(
    rf"\s*(?:(https?):)?//(?:[^/?#@]*@)?(\[[\w:.%]*\]|[^/?#:\s{_CONTROLS}]+)(:\d*)?([/?][^#]*)?", re.I
)
_UNPRINTABLE = re.compile(f"[{_CONTROLS}]")
_DEFAULT_PORTS = {("http", ":80"), ("https", ":443")}


def normalize_url(url: str) -> str | None:
    """The URL with scheme and host in lower case, and no login, fragment or default port.

    Spaces and control characters are percent-encoded. None unless it is an HTTP or HTTPS URL.
    """
    parts = _WEB_URL.match(url)
    if not parts or not parts[1]:
        return None
    scheme, host, port, rest = parts.groups("")
    scheme = scheme.lower()
    if port == ":" or (scheme, port) in _DEFAULT_PORTS:
        port = ""
    rest = _UNPRINTABLE.sub(lambda found: quote(found[0]), rest)
    return f"{scheme}://{host.lower()}{port}{'' if rest.startswith('/') else '/'}{rest}"


def host_of(url: str) -> str:
    """The host of an absolute web link, in lower case; empty for any other link."""
    parts = _WEB_URL.match(url)
    return parts[2].lower().rstrip(".") if parts else ""


def page_host(url: str) -> str:
    return "localhost" if url.startswith(LOCAL_FILE) else host_of(url)


def sites_of(host: str) -> list[str]:
    """What `site:` can say to reach a host: the host and each domain above it."""
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
