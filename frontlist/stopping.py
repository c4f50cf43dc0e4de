"""Ctrl-C and SIGTERM: a few seconds to tidy up, and then out. That is safe, as every write is atomic."""

import os
import signal
import socket
import threading
import time

_GRACE_SECONDS = 3


def stop_promptly_on_signals() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # A thread that is building an index cannot be interrupted, and Python would wait for it.
    alarm, bell = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_exit_after_grace, args=(alarm,), daemon=True).start()


def _exit_after_grace(alarm: socket.socket) -> None:
    while (number := alarm.recv(1)[0]) not in (signal.SIGINT, signal.SIGTERM):
        pass
    time.sleep(_GRACE_SECONDS)
    os._exit(128 + number)
