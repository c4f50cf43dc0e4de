"""Runs commands that die at a chosen moment: `python killer.py`, which takes one JSON order a line.

A moment is an SQL statement, or a file being opened for writing, renamed or removed. Each order runs in a fork, so
that the imports are paid for once.
"""

import io
import itertools
import json
import os
import resource
import signal
import sqlite3
import sys
import traceback
from importlib import import_module

from frontlist.cli import cli

WARM = ("frontlist.commands.crawl", "frontlist.commands.import_", "frontlist.commands.sites", "mediator.crawl.healer")


def run(arguments, moment=None, largest_file=None):
    moments, connect = itertools.count(1), sqlite3.connect

    def tick(*_):
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.set_trace_callback(lambda sql: sql.lstrip()[:6].lower() == "select" or tick())
        return connection

    def audit(event, args):
        if event in ("os.rename", "os.remove") or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
            tick()

    sqlite3.connect = watched
    sys.addaudithook(audit)
    if largest_file is not None:
        sys.stdout = sys.stderr = io.StringIO()  # the test's own log is a file too
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    try:
        cli(arguments)
    except SystemExit as stop:
        return {"status": stop.code, "moments": next(moments) - 1}
    except BaseException:
        return {"status": traceback.format_exc()}


def main():
    for module in WARM:
        import_module(module)
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        if not (child := os.fork()):
            print(json.dumps(run(**json.loads(line))), file=answers, flush=True)
            os._exit(0)
        if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            print(json.dumps({"status": "killed"}), file=answers, flush=True)


if __name__ == "__main__":
    main()
