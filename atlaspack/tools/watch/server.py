"""The live preview's server. It holds the previews in memory and reads no file to show one."""

import json
import os
import re
import secrets
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from atlaspack.errors import MAX_CONFIG_BYTES, AtlasError
from atlaspack.tools.preview.document import document
from atlaspack.tools.watch.previews import LivePreviews, ShownAtlas

_ADDRESS = "127.0.0.1"
_USUAL_PORT = 8420
_LONGEST_WAIT_SECONDS = 25
_TOKEN_HEADER = "X-Atlaspack-Token"

Save = Callable[[Any], object]  # from the editor's request to the answer, both as JSON values


class _Shown(NamedTuple):
    stamp: str  # changes with anything below. It is random, as a page may outlive its server
    atlases: Mapping[str, ShownAtlas]
    problems: tuple[str, ...]  # those that are not of one atlas
    is_building: bool

    def atlas(self, name: str) -> ShownAtlas:
        """For a name that it does not know, the first atlas that can be shown."""
        built = (atlas for atlas in self.atlases.values() if atlas.build)
        return self.atlases.get(name) or next(built, ShownAtlas())


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # there it would let two servers share a port

    def __init__(self, port: int, save: Save | None) -> None:
        super().__init__((_ADDRESS, port), _Handler)
        self.save = save
        self.home = f"http://{_ADDRESS}:{self.server_address[1]}/"
        # Every user of the computer can fetch the page, so only the printed URL has the token that saves.
        self.token = secrets.token_urlsafe(24)
        self.url = f"{self.home}#token={self.token}" if save else self.home
        self.tickets: dict[str, str] = {}  # paths that lead to that URL once
        self.shown = _Shown(stamp=secrets.token_hex(6), atlases={}, problems=(), is_building=True)
        self._changed = threading.Condition()

    def url_for_browser(self) -> str:
        """It works only once, because every user of the computer can read a browser's command line."""
        if not self.save:
            return self.url
        path = f"open/{secrets.token_urlsafe(24)}"
        self.tickets[f"/{path}"] = self.url
        return self.home + path

    def show(self, previews: LivePreviews, *, is_building: bool) -> None:
        shown = _Shown(self.shown.stamp, dict(previews.atlases), previews.problems, is_building)
        if shown != self.shown:
            with self._changed:
                self.shown = shown._replace(stamp=secrets.token_hex(6))
                self._changed.notify_all()

    def shown_after(self, stamp: str | None) -> _Shown:
        with self._changed:
            self._changed.wait_for(lambda: self.shown.stamp != stamp, _LONGEST_WAIT_SECONDS)
            return self.shown

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a tab that was closed is no error
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def do_GET(self) -> None:
        if not self._has_own_host():
            return self.send_error(HTTPStatus.FORBIDDEN, explain=f"The preview is at {self.server.home}")
        path, _, query = self.path.partition("?")
        asked, shown = dict(parse_qsl(query)), self.server.shown
        atlas = shown.atlas(asked.get("atlas", ""))
        if path == "/":
            self._send("text/html", document(atlas.payload.decode(), self._news(shown)))
        elif path == "/data":
            self._send("application/json", atlas.payload, build=atlas.build)
        elif path == "/news":
            self._send_json(self._news(self.server.shown_after(asked.get("after"))))
        elif path.startswith("/open/"):
            self.send_response(HTTPStatus.SEE_OTHER)
            self.send_header("Location", self.server.tickets.pop(path, self.server.home))
            self.end_headers()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,12}", length) or int(length) > MAX_CONFIG_BYTES:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        body = self.rfile.read(int(length))  # unread, it would make Windows drop the answer
        if self.path != "/save":
            return self.send_error(HTTPStatus.NOT_FOUND)
        if not (self.server.save and self._is_from_own_page()):
            refusal = "open the address that `atlaspack watch --edit` has printed, and then save here again"
            return self._send_json({"problems": [refusal]}, HTTPStatus.FORBIDDEN)
        try:
            request = json.loads(body)
        except (ValueError, RecursionError):
            return self._send_json({"problems": ["the request is not JSON"]}, HTTPStatus.BAD_REQUEST)
        try:
            answer = self.server.save(request)
        except AtlasError as error:
            return self._send_json({"problems": error.problems}, HTTPStatus.CONFLICT)
        self._send_json(answer)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the builds."""

    def _has_own_host(self) -> bool:
        """A web site can point a name of its own at this address, but the browser then sends that name."""
        return self.headers.get("Host", "").partition(":")[0].lower() in (_ADDRESS, "localhost")

    def _is_from_own_page(self) -> bool:
        token = self.headers.get(_TOKEN_HEADER, "")
        return (
            self._has_own_host()
            and self.headers.get("Origin") == f"http://{self.headers['Host']}"
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _news(self, shown: _Shown) -> dict[str, Any]:
        atlases = shown.atlases.items()
        return {
            "stamp": shown.stamp,
            "atlases": [
                {"name": name, "build": one.build, "problems": one.problems} for name, one in atlases
            ],
            "problems": shown.problems,
            "isBuilding": shown.is_building,
            "canSave": bool(self.server.save),
        }

    def _send_json(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send("application/json", json.dumps(value).encode(), status)

    def _send(self, kind: str, body: bytes, status: HTTPStatus = HTTPStatus.OK, build: str = "") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        if build:  # it may be later than the news that the page has
            self.send_header("X-Atlaspack-Build", build)
        if self.server.save:  # another site could frame the page, and trick the user into clicking Save
            self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving(port: int | None, save: Save | None = None) -> Iterator[Server]:
    """With no port, the usual one if it is free, so that an open tab finds the next `watch` too."""
    with _bound(port, save) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _bound(port: int | None, save: Save | None) -> Server:
    if port is None:
        with suppress(OSError):
            return Server(_USUAL_PORT, save)
    try:
        return Server(port or 0, save)
    except OSError as error:
        raise AtlasError(f"cannot serve on port {port or 0} ({error.strerror}); try another --port") from None
