"""The admin password: a salted scrypt hash in the home, or an environment variable."""

import hashlib
import hmac
import os
import secrets
import unicodedata

from mediator.home import Home
from wrappers.errors import InputError

PASSWORD_VARIABLE = "FRONTLIST_ADMIN_PASSWORD"
_SHORTEST = 8


class Password:
    """Read anew at each use, so that a running server follows `frontlist password`."""

    def __init__(self, home: Home) -> None:
        self.path = home.path / "admin-password"

    def store(self, password: str) -> None:
        if len(_as_meant(password).decode(errors="replace")) < _SHORTEST:
            raise InputError("that password is too short", remedy=f"Use at least {_SHORTEST} characters.")
        self.path.touch(mode=0o600)
        self.path.write_bytes(_entry(password, secrets.token_hex(16).encode()) + b"\n")

    def fingerprint(self) -> bytes:
        """Changes when the password does, and is empty while there is none."""
        return _from_environment() or self._stored()

    def matches(self, attempt: str) -> bool:
        """Slow on purpose."""
        if given := _from_environment():
            return hmac.compare_digest(given, _as_meant(attempt))
        stored = self._stored()
        salt = stored.removeprefix(b"scrypt:").partition(b":")[0]
        return hmac.compare_digest(stored, _entry(attempt, salt))

    def _stored(self) -> bytes:
        try:
            return self.path.read_bytes().strip()
        except OSError:
            return b""


def _from_environment() -> bytes:
    return _as_meant(os.environ.get(PASSWORD_VARIABLE, ""))


def _as_meant(password: str) -> bytes:
    """Keyboards and input methods spell one character in several ways, and a header cannot end in a space."""
    return unicodedata.normalize("NFKC", password).strip().encode(errors="replace")


def _entry(password: str, salt: bytes) -> bytes:
    return b"scrypt:%b:%b" % (salt, hashlib.scrypt(_as_meant(password), salt=salt, n=2**14, r=8, p=5).hex().encode())
