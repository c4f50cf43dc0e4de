import json
import logging
import socket
import subprocess
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.stock import stock
from wrappers.errors import InputError

SECRET = "s3cret-t0ken"


class Hook:
    """A webhook that keeps what it accepts."""

    def __init__(self, site, desk):
        self.site, self.up, self.messages = site, True, []
        site[f"/{SECRET}"] = self.answer
        self.address = desk.notices.add_address(f"{site.url.replace('http', 'json')}/{SECRET}")

    def answer(self, request):
        if self.up:
            self.messages.append(json.loads(self.site.visits[-1].body))
        return 200 if self.up else 500

    @property
    def titles(self):
        return [message["title"] for message in self.messages]


@pytest.fixture
def hook(frontlist, desk, new_site):
    stock(frontlist, "press", "Old Owls")
    return Hook(new_site(), desk)


def test_a_digest_is_sent_once(frontlist, desk, hook):
    frontlist("follow", "add", "owls", "--digest", "instant", "--name", "Birds")
    frontlist("follow", "add", "dusk")
    stock(frontlist, "press", {"title": "Owls at Dusk", "author": "Ann Vole", "link": "https://press.example/1"})
    stock(frontlist, "press", {"title": "Owls at Dusk", "author": "Ann Vole", "price": "£4"})
    assert hook.titles == ["Birds: 1 new book"]
    assert hook.messages[0]["message"] == "Owls at Dusk\nAnn Vole\nhttps://press.example/1"
    assert not desk.has_news_to_send()


def test_a_daily_digest_gathers_until_its_time(frontlist, desk, clock, hook):
    frontlist("follow", "add", "owls", "--digest", "daily")
    stock(frontlist, "press", "Barn Owls")
    stock(frontlist, "press", *(f"Owls of Region {number}" for number in range(60)))
    assert not desk.has_news_to_send()
    clock.advance(hours=25)
    assert desk.has_news_to_send()
    desk.send_news()
    assert hook.titles == ["owls: 61 new books"]
    assert hook.messages[0]["message"].endswith("… and 11 more.")
    assert not desk.has_news_to_send()


def test_a_failed_delivery_is_retried_for_that_address_alone(frontlist, desk, clock, hook, new_site, caplog):
    caplog.set_level(logging.WARNING, "aiohttp.access")  # the webhook's own
    caplog.set_level(logging.DEBUG)
    flaky = Hook(new_site(), desk)
    flaky.up = False
    desk.announce_site("Tawny Press", "broken", "No record was found.")
    desk.send_news()
    assert not desk.has_news_to_send()
    failure = frontlist("follow", "send", status=1)
    assert "1 message waiting" in failure.stderr
    flaky.up = True
    clock.advance(minutes=5)
    assert desk.has_news_to_send()
    desk.send_news()
    assert hook.titles == flaky.titles == ["Tawny Press: broken"]
    assert "tried again" in caplog.text
    assert SECRET not in caplog.text + failure.output + frontlist("follow").output


def test_processes_that_send_at_once_send_each_message_once(frontlist, desk, hook):
    for number in range(5):
        desk.announce_site(f"Site {number}", "repaired", "")
    senders = [subprocess.Popen([*frontlist.command, "follow", "send"]) for _ in range(2)]
    assert [sender.wait() for sender in senders] == [0, 0]
    assert hook.titles == [f"Site {number}: repaired" for number in range(5)]


def test_mail_keeps_chinese_and_markup_as_text(frontlist, desk):
    class Mailbox(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(mailbox := Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    try:
        stock(frontlist, "press", "Moths")
        address = f"mailto://127.0.0.1:{port}?from=frontlist@example.org&to=desk@example.org\n"
        subprocess.run([*frontlist.command, "follow", "notify"], input=address, text=True, check=True)
        frontlist("follow", "add", "算法", "--digest", "instant", "--name", "算法\nBcc: other@example.org")
        stock(frontlist, "press", "算法 a <b> c")
    finally:
        server.stop()
    (mail,) = mailbox
    assert (mail["Subject"], mail["Bcc"]) == ("算法 Bcc: other@example.org: 1 new book", None)
    assert (mail.get_content_type(), mail.get_content().strip()) == ("text/plain", "算法 a <b> c")


@pytest.mark.parametrize("address", ["", SECRET, f"nosuch://{SECRET}", f"json://[{SECRET}", f"tgram://{SECRET}"])
def test_a_bad_address_is_refused_without_being_repeated(desk, address, caplog):
    with pytest.raises(InputError) as refusal:
        desk.notices.add_address(address)
    assert SECRET not in str(refusal.value) + caplog.text
    assert desk.notices.addresses() == []
