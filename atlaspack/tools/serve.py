"""The live preview's server. It holds the previews in memory and reads no file for a request."""

import json
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from atlaspack.errors import AtlasError
from atlaspack.tools.preview.document import document

_ADDRESS = "127.0.0.1"
_USUAL_PORT = 8420
_LONGEST_WAIT_SECONDS = 25


class _Shown(NamedTuple):
    """The stamps are random, so that a page that outlives its server tells the next one's from them."""

    stamp: str  # changes with anything below
    build: str  # changes with the payloads
    payloads: Mapping[str, str]  # by atlas, from the last good build
    problems: tuple[str, ...]

    def news(self) -> dict[str, Any]:
        names = list(self.payloads)
        return {"stamp": self.stamp, "build": self.build, "atlases": names, "problems": self.problems}


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # there it would let two servers share a port

    def __init__(self, port: int) -> None:
        super().__init__((_ADDRESS, port), _Handler)
        self.url = f"http://{_ADDRESS}:{self.server_address[1]}/"
        self.shown = _Shown(_stamp(), "", {}, ())
        self._changed = threading.Condition()

    def show(self, payloads: Mapping[str, str]) -> None:
        build = self.shown.build if payloads == self.shown.payloads else _stamp()
        self._publish(_Shown(_stamp(), build, payloads, ()))

    def show_failure(self, problems: Iterable[str]) -> None:
        self._publish(self.shown._replace(stamp=_stamp(), problems=tuple(problems)))

    def shown_after(self, stamp: str | None) -> _Shown:
        with self._changed:
            self._changed.wait_for(lambda: self.shown.stamp != stamp, _LONGEST_WAIT_SECONDS)
            return self.shown

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a tab that was closed is no error
            super().handle_error(request, client_address)

    def _publish(self, shown: _Shown) -> None:
        with self._changed:
            self.shown = shown
            self._changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        # A web site can point a name of its own at this address, but the browser then sends that name.
        if self.headers.get("Host", "").partition(":")[0].lower() not in (_ADDRESS, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN, explain=f"The preview is at {self.server.url}")
        path, _, query = self.path.partition("?")
        asked, shown = dict(parse_qsl(query)), self.server.shown
        payload = shown.payloads.get(asked.get("atlas", "")) or next(iter(shown.payloads.values()), None)
        if path == "/":
            self._send("text/html", document(payload, shown.news()))
        elif path == "/data":
            self._send("application/json", (payload or "null").encode())
        elif path == "/news":
            self._send(
                "application/json", json.dumps(self.server.shown_after(asked.get("after")).news()).encode()
            )
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the builds."""

    def _send(self, kind: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving(port: int | None) -> Iterator[Server]:
    """With no port, the usual one if it is free, so that an open tab finds the next `watch` too."""
    with _bound(port) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _bound(port: int | None) -> Server:
    if port is None:
        with suppress(OSError):
            return Server(_USUAL_PORT)
    try:
        return Server(port or 0)
    except OSError as error:
        raise AtlasError(
            f"cannot serve on port {port or 0} ({error.strerror}); choose another --port"
        ) from None


def _stamp() -> str:
    return os.urandom(6).hex()
