"""A web hook on this machine, in a chat's place."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver:
    def __init__(self):
        self.status = 200
        self.posts = []
        """The path and the JSON of each request, also of refused ones."""
        self.may_answer = threading.Event()
        self.may_answer.set()

    def __enter__(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status = receiver.status
                receiver.posts.append((self.path, json.loads(body)))
                receiver.may_answer.wait()
                self.send_response(status)
                self.send_header("Content-Length", "2")
                self.end_headers()
                self.wfile.write(b"ok")

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def address(self, name):
        return f"json://127.0.0.1:{self.port}/{name}"

    def messages(self, name):
        return [body["message"] for path, body in self.posts if path == f"/{name}"]
