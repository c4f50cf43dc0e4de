"""Proving to be the operator: with the password, or with the signed pass that logging in gives."""

import asyncio
import hmac
import secrets
import time

from web.password import Password

PASS_SECONDS = 14 * 86_400


class Admin:
    """Passes end with the process, when the password changes, and on logging out."""

    def __init__(self, password: Password) -> None:
        self._password = password
        self._key = secrets.token_bytes(32)
        self._withdrawn: set[str] = set()
        self._proven = ""  # spares a script the slow hash on each of its requests

    @property
    def has_password(self) -> bool:
        return bool(self._password.fingerprint())

    async def accepts_password(self, attempt: str) -> bool:
        signature = self._signature(f"password {attempt}")
        if hmac.compare_digest(signature, self._proven):
            return True
        if is_right := await asyncio.to_thread(self._password.matches, attempt):
            self._proven = signature
        return is_right

    def new_pass(self) -> str:
        terms = f"{int(time.time()) + PASS_SECONDS}.{secrets.token_hex(8)}"
        return f"{terms}.{self._signature(f'pass {terms}')}"

    def accepts_pass(self, shown: str) -> bool:
        terms, _, signature = shown.rpartition(".")
        is_ours = shown.isascii() and hmac.compare_digest(signature, self._signature(f"pass {terms}"))
        return is_ours and shown not in self._withdrawn and time.time() < int(terms.partition(".")[0])

    def withdraw(self, shown: str) -> None:
        if self.accepts_pass(shown):
            self._withdrawn.add(shown)

    def _signature(self, text: str) -> str:
        return hmac.new(self._key + self._password.fingerprint(), text.encode(errors="replace"), "sha256").hexdigest()
