"""Serving the site on this computer, and rebuilding it as its sources change."""

import errno
import sys
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from typing import BinaryIO

from watchfiles import Change, DefaultFilter, watch

from lecture_lib.site.building import build, require_course

DEFAULT_PORT = 8000
_RELOADER = """<script>setInterval(async () => {
  const edition = await fetch("/_edition").then((reply) => reply.text(), () => "%(edition)s");
  if (edition !== "%(edition)s") location.reload();
}, 1000);</script>"""


class Server(ThreadingHTTPServer):
    """Serves `folder` to this computer alone. Open pages reload when `edition` changes."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        self.edition = time.time_ns()
        self.url = f"http://localhost:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reader left the page.
            print(f"lecture: {sys.exception()}", file=sys.stderr)


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def send_head(self) -> BinaryIO | None:
        if self.path == "/_edition":
            return self._reply(str(self.server.edition).encode())
        path = Path(self.translate_path(self.path))
        if self.path.split("?")[0].endswith("/"):
            path /= "index.html"
        if path.suffix == ".html" and path.is_file():
            reloader = _RELOADER % {"edition": self.server.edition}
            return self._reply(path.read_bytes() + reloader.encode())
        return super().send_head()

    def _reply(self, body: bytes) -> BinaryIO:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the build's messages."""


def _listen(folder: Path, port: int | None) -> Server:
    try:
        return Server(folder, DEFAULT_PORT if port is None else port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        if port is not None:
            raise ValueError(f"port {port} is in use; choose another with --port") from None
        return Server(folder, 0)


def edits(course: Path) -> Iterator[set[tuple[Change, str]]]:
    """Each batch of edits from now on, so that one made during the first build is not missed."""
    require_course(course)
    sources = DefaultFilter(
        ignore_dirs=(*DefaultFilter.ignore_dirs, "_build", ".ipynb_checkpoints", ".ruff_cache")
    )
    batches = watch(course, watch_filter=sources, rust_timeout=200, yield_on_timeout=True)
    next(batches)  # Watching starts only when a batch is asked for. It is empty after a timeout.
    return filter(None, batches)


def serve(course: Path, port: int | None = None) -> None:
    """Build and serve until interrupted. A failed rebuild leaves the last good site up."""
    if port is not None and not 0 <= port < 2**16:
        raise ValueError(f"--port is {port}; use a number from 0 to 65535")
    batches = edits(course)
    server = _listen(build(course), port)
    Thread(target=server.serve_forever, daemon=True).start()
    announcement = f"\nThe book is at {server.url} (Ctrl+C stops it)"
    print(announcement, flush=True)
    for _ in batches:
        try:
            build(course)
        except ValueError as error:
            print(f"lecture: {error}", file=sys.stderr)
        else:
            server.edition = time.time_ns()
        print(announcement, flush=True)
