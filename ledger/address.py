"""Where Ollama is. Only SIESTA_OLLAMA_URL can point at another machine."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlsplit

DEFAULT_URL = "http://127.0.0.1:11434"


def ollama_url(environment: Mapping[str, str]) -> str:
    if chosen := environment.get("SIESTA_OLLAMA_URL", "").strip():
        return (chosen if "://" in chosen else f"http://{chosen}").rstrip("/")
    return on_this_machine(environment.get("OLLAMA_HOST", "")) or DEFAULT_URL


def on_this_machine(ollama_host: str) -> str | None:
    """The URL for a value in the manner of OLLAMA_HOST, unless it names another machine."""
    text = ollama_host.strip().strip("\"'")
    has_scheme = "://" in text
    try:
        parts = urlsplit(text if has_scheme else f"http://{text}")
        host = parts.hostname or "127.0.0.1"
        port = parts.port or ({"http": 80, "https": 443}[parts.scheme] if has_scheme else 11434)
        if host != "localhost":
            address = ipaddress.ip_address(host)
            if not (address.is_loopback or address.is_unspecified):
                return None
            if address.is_unspecified:
                host = "127.0.0.1" if address.version == 4 else "::1"
    except (ValueError, KeyError):
        return None
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}{parts.path.rstrip('/')}"
