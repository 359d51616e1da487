"""HTTP requests that are tried again, with back-off, when the fault may pass."""

import time
from collections.abc import Callable
from typing import TypeVar

import requests

from .errors import UserError

T = TypeVar("T")

TIMEOUT = (15, 120)  # seconds to connect, and between bytes
WAITS: tuple[float, ...] = (1, 2, 4, 8, 16)


def persist(request: Callable[[], T], what: str) -> T:
    """Call `request`, which reads the whole reply, until it succeeds or the waits run out."""
    for wait in (*WAITS, None):
        try:
            return request()
        except requests.RequestException as error:
            status = error.response.status_code if isinstance(error, requests.HTTPError) else 500
            if wait is None or (status < 500 and status not in (408, 429)):
                raise UserError(f"{what} failed: {error}") from None
            time.sleep(wait)
    raise AssertionError("unreachable")
