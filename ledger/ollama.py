"""Ollama's HTTP interface. Nothing else in Siesta speaks to it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import httpx
from django.conf import settings

from household.system import command_line
from ledger.errors import BadAnswerError, BrokenCallError, UnavailableError

QUICK_SECONDS = 10


class Ollama:
    def __init__(self) -> None:
        self.url: str = settings.SIESTA_OLLAMA_URL

    @cached_property
    def _http(self) -> httpx.Client:
        # With trust_env, httpx sends even loopback traffic through HTTP_PROXY.
        return httpx.Client(base_url=self.url, trust_env=False, timeout=QUICK_SECONDS)

    def close(self) -> None:
        if http := vars(self).pop("_http", None):
            http.close()

    def installed(self) -> dict[str, dict[str, Any]]:
        """The installed models, by their full name."""
        with self._translated_errors():
            listed = _body(self._http.get("/api/tags")).get("models") or []
        return {full_name(model["name"]): model for model in listed}

    def post(self, route: str, request: dict[str, Any], seconds: float = QUICK_SECONDS) -> Any:
        with self._translated_errors():
            timeout = httpx.Timeout(seconds, connect=QUICK_SECONDS)
            return _body(self._http.post(f"/api/{route}", json=request, timeout=timeout))

    def pull(self, name: str) -> Iterator[dict[str, Any]]:
        """Download a model, giving Ollama's progress lines as they come."""
        request = self._http.stream("POST", "/api/pull", json={"model": name}, timeout=300)
        status = None
        with self._translated_errors(), request as response:
            for line in filter(None, response.iter_lines()):
                progress = json.loads(line)
                if "error" in progress:  # Arrives under HTTP 200.
                    raise BrokenCallError(f"Ollama could not pull {name}: {progress['error']}")
                status = progress.get("status")
                yield progress
        if status != "success":
            raise BrokenCallError(f"The download of {name} broke off. It resumes if you retry.")

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnavailableError(
                "Ollama is not running. Install it from ollama.com if you have not, "
                f"then run: {command_line('init')}"
            ) from error
        except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise UnavailableError(f"SIESTA_OLLAMA_URL is not an address: {self.url}") from error
        except httpx.TimeoutException as error:
            raise BrokenCallError("Ollama did not answer in time.") from error
        except httpx.HTTPError as error:
            raise BrokenCallError("Ollama stopped in the middle of its answer.") from error
        except json.JSONDecodeError as error:
            raise BrokenCallError(f"What answers at {self.url} is not Ollama.") from error


def full_name(name: str) -> str:
    name = name.strip().lower()
    return name if ":" in name.rpartition("/")[2] else f"{name}:latest"


def _body(response: httpx.Response) -> dict[str, Any]:
    body = response.json()
    if not isinstance(body, dict):
        raise json.JSONDecodeError("not an object", response.text, 0)
    if response.is_success and "error" not in body:
        return body
    said = f"Ollama said: {str(body.get('error'))[:300].rstrip('.')}."
    if response.status_code == httpx.codes.NOT_FOUND:
        raise UnavailableError(said)
    if response.status_code == httpx.codes.BAD_REQUEST:
        raise BadAnswerError(said)
    raise BrokenCallError(said)
