"""Messages to the operator's Apprise addresses. An address is a secret: it is stored and dialled, and never shown."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from mediator.home import Home
from mediator.store import outbox
from mediator.store.database import Database
from mediator.store.outbox import Address
from wrappers.errors import InputError
from wrappers.schema.text import clean, clean_paragraphs

log = logging.getLogger(__name__)

_FIRST_PAUSE = timedelta(minutes=1)
_MOST_DOUBLINGS = 8
_KEPT = timedelta(days=30)
_TEST = "Frontlist", "Digests, and news of broken and repaired sites, will come to this address."


class Notices:
    def __init__(self, home: Home, db: Database, clock: Callable[[], datetime]) -> None:
        self._home = home
        self._db = db
        self._now = clock

    def addresses(self) -> list[Address]:
        return outbox.addresses(self._db)

    def add_address(self, secret: str) -> Address:
        service = _service(secret.strip())
        if service is None:
            remedy = "Give one such as mailto://user:password@example.org or ntfys://host/topic."
            raise InputError("that is not an address that Apprise knows", remedy=remedy)
        with self._db.transaction():
            return self._numbered(outbox.add_address(self._db, secret.strip(), str(service.service_name), self._now()))

    def remove_address(self, number: int) -> None:
        with self._db.transaction():
            outbox.remove_address(self._db, self._numbered(number).id)

    def test_address(self, number: int) -> bool:
        return self._send(self._numbered(number), *_TEST)

    def queue(self, title: str, body: str) -> None:
        paragraphs = "\n\n".join(map(clean_paragraphs, body.split("\n\n")))
        with self._db.transaction():
            outbox.queue(self._db, clean(title), paragraphs, self._now())

    def is_due(self) -> bool:
        return outbox.is_due(self._db, self._now())

    def deliver(self) -> None:
        """The lock keeps two processes from sending one message."""
        with self._home.lock("notices"):
            for address in self.addresses():
                if address.waiting:
                    self._deliver_to(address)

    def _deliver_to(self, address: Address) -> None:
        # One that is refused, as too long perhaps, must not hold up the rest; two mean that the service is down.
        refused = 0
        for message, title, body in outbox.waiting(self._db, address.id):
            if self._send(address, title, body):
                with self._db.transaction():
                    outbox.remove(self._db, message)
            elif (refused := refused + 1) > 1:
                break
        retry_at = self._now() + _FIRST_PAUSE * 2 ** min(address.failures, _MOST_DOUBLINGS) if refused else None
        with self._db.transaction():
            outbox.note_attempt(self._db, address.id, address.failures + 1 if refused else 0, retry_at)
            outbox.drop_older(self._db, address.id, self._now() - _KEPT)
        if refused:
            log.warning("Address %d (%s) did not take a message. It will be tried again.", address.id, address.service)

    def _send(self, address: Address, title: str, body: str) -> bool:
        try:
            apprise = _apprise()
        except InputError as error:
            log.warning("%s", error)
            return False
        sender = apprise.Apprise()
        secret = outbox.secret_of(self._db, address.id)
        return bool(secret and sender.add(_service(secret)) and sender.notify(body, title, body_format="text"))

    def _numbered(self, number: int) -> Address:
        if address := next((address for address in self.addresses() if address.id == number), None):
            return address
        raise InputError(f"there is no address {number}", remedy="It may have been removed.")


def _service(secret: str) -> Any:
    apprise = _apprise()
    asset = apprise.AppriseAsset(app_id="Frontlist", app_desc="Frontlist")
    try:
        return apprise.Apprise.instantiate(secret, asset=asset)
    except ValueError:  # whose words might quote the address
        return None


def _apprise() -> Any:
    try:
        import apprise
    except ImportError as error:
        raise InputError(
            "messages need Apprise", remedy="Run pip install '.[notify]' in Frontlist's folder."
        ) from error
    for name in ("apprise", "urllib3"):  # both log the addresses that they dial
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return apprise
