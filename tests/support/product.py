"""The `frontlist` command, with a home of its own."""

import json
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

from click.testing import CliRunner

from frontlist.cli import cli
from tests.support.shelves import config_text

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Product:
    def __init__(self, home):
        self.home = home
        self.configs = home / "site_configs"
        self.configs.mkdir(parents=True, exist_ok=True)
        self.command = [sys.executable, "-m", "frontlist", "--home", str(home)]

    def __call__(self, *args, status=0):
        """Runs a command in this process; in a thread, as the test's own may have an event loop running."""
        with ThreadPoolExecutor(1) as pool:
            arguments = ["--home", str(self.home), *map(str, args)]
            result = pool.submit(CliRunner().invoke, cli, arguments, catch_exceptions=False).result()
        assert result.exit_code == status, result.stderr
        return result

    def add_site(self, name, *args, **kwargs):
        path = self.configs / f"{name}.xml"
        path.write_text(config_text(*args, **kwargs), encoding="utf-8")
        return path

    def lines(self, *args, status=0):
        output = self(*args, "--format", "jsonl", status=status).stdout
        return [json.loads(line) for line in output.split("\n") if line]

    def books(self, query=""):
        return sorted(self.lines("export", query), key=lambda book: int(book["id"]))

    def titles(self, query=""):
        return sorted(book["title"] for book in self.books(query))

    @contextmanager
    def serving(self, *options, command="serve"):
        """A server in a process of its own. It is asked on loopback, whatever address it prints."""
        port = _free_port() if any(option.startswith("--public-url") for option in options) else 0
        arguments = [*self.command, command, "--port", str(port), *options]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                line = next(line for line in process.stdout if line.startswith("Frontlist is at"))
                yield Server(f"http://127.0.0.1:{port or urlsplit(line.split()[3]).port}")
            finally:
                process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, url):
        self.url = url

    def open(self, path, data=None, **headers):
        """The response, whatever its status."""
        request = urllib.request.Request(self.url + path, data, {k.replace("_", "-"): v for k, v in headers.items()})
        try:
            return _DIRECT.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            return error

    def text(self, path, status=200):
        with self.open(path) as response:
            text = response.read().decode()
        assert response.status == status, f"{path}: {text}"
        return text

    def json(self, path, status=200):
        return json.loads(self.text(path, status))


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.1)
    return value
