"""Stands in front of the real OpenSearch, as a cluster's own security would, and can be taken down."""

import ssl
import subprocess
import threading
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Gateway:
    def __init__(self, upstream):
        self.upstream = urlsplit(upstream).netloc
        self.credentials = None  # user:password
        self.read_only = False
        self.port = 0
        self._tls = self._server = None

    @property
    def url(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    def use_tls(self, folder):
        """Returns the file of the certificate, which is its own CA."""
        certificate, key = folder / "ca.pem", folder / "key.pem"
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
        self.stop()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate, key)
        self.start()
        return certificate

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Relay)
        self._server.gateway, self.port = self, self._server.server_port
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def forward(self, method, path, body=None):
        with closing(HTTPConnection(self.upstream, timeout=60)) as upstream:
            upstream.request(method, path, body, {"Content-Type": "application/json"})
            reply = upstream.getresponse()
            return reply.status, reply.read()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        gateway, body = self.server.gateway, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        expected = gateway.credentials and f"Basic {b64encode(gateway.credentials.encode()).decode()}"
        if self.headers["Authorization"] != expected:
            status, reply = 401, b"Unauthorized"
        elif gateway.read_only and self.command != "GET" and "_search" not in self.path:
            status, reply = 403, b"Forbidden"
        else:
            status, reply = gateway.forward(self.command, self.path, body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_PUT = do_POST = do_DELETE = relay  # noqa: N815

    def log_message(self, *_):
        pass
