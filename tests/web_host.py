"""Static files on loopback."""

import threading
from contextlib import suppress
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def _fault(self):
        faults = self.server.faults.copy().items()
        return next((fault for pattern, fault in faults if fnmatch(self.path, pattern)), None)

    def handle(self):
        with suppress(ConnectionError):  # a browser may stop a download
            super().handle()

    def send_head(self):
        match self._fault():
            case int(status):
                return self.send_error(status)
            case threading.Event() as gate:
                gate.wait()
        return super().send_head()

    def guess_type(self, path):
        fault = self._fault()
        return fault if isinstance(fault, str) else super().guess_type(path)

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        self.server.requests.append(self.path)


class WebHost(ThreadingHTTPServer):
    """`headers` go with every answer.

    `faults` go by a pattern of paths: a status, a wrong media type, or an Event to wait for.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.requests, self.url = [], f"http://127.0.0.1:{self.server_port}/"
        self.headers, self.faults = {"Access-Control-Allow-Origin": "*"}, {}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)
