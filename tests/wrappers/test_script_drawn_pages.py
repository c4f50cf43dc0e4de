import sys

import pytest

from tests.support.fake_site import redirect
from tests.support.shelves import RULES, config_text
from wrappers.errors import ConfigError

SHELL = """<div id="app"></div><button id="more">More</button><script>
let page = 0;
async function load() {
  const reply = await (await fetch("/api?page=" + ++page)).json();
  app.innerHTML = (%s ? app.innerHTML : "") + `<li class="book"><a href="/b/${page}">${reply.title}</a></li>`;
  more.disabled = reply.last;
}
more.onclick = load;
load();
</script>"""


@pytest.mark.parametrize("keeps_earlier_books", ["true", "false"])
async def test_a_button_is_clicked_until_the_list_ends(crawl, site, chromium, keeps_earlier_books):
    site["/"] = SHELL % keeps_earlier_books
    site["/api"] = lambda request: {"title": f"书{request.query['page']}", "last": request.query["page"] == "3"}
    found = await crawl(config_text(site.url, '<browser wait="li.book" click="#more"/>'))
    assert [(each.title, each.link) for each in found] == [(f"书{n}", f"{site.url}/b/{n}") for n in (1, 2, 3)]
    assert all(visit.headers["User-Agent"].startswith("Frontlist/") for visit in site.visits)


async def test_a_pages_scripts_are_held_to_the_address_rule_and_robots(crawl, site, new_site, chromium):
    other = new_site()
    site["/robots.txt"], site["/away"] = "User-agent: *\nDisallow: /private", redirect(other.url)
    site["/"] = f"""<li class="book"><a>A</a></li><img src="{other.url}/i"><iframe src="{other.url}/f"></iframe>
        <link rel="prefetch" href="{other.url}/p"><script>
        fetch("{other.url}/x"); fetch("/away"); fetch("/private"); navigator.sendBeacon("{other.url}/b");
        new WebSocket("{other.url.replace("http", "ws")}"); fetch("/allowed")</script>"""
    assert len(await crawl(config_text(site.url, "<browser/>"))) == 1
    assert not other.visits
    assert "/allowed" in site.paths
    assert "/private" not in site.paths


def test_an_empty_shell_is_named_with_its_remedy(harvest):
    assert "add <browser/>" in harvest(RULES, SHELL).miss
    assert "<browser/>" not in harvest(RULES, f"<script></script><p>{'A page with other things on it. ' * 9}").miss


async def test_without_the_extra_the_message_says_how_to_get_it(crawl, site, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    with pytest.raises(ConfigError, match=r"pip install .*\[browser\]"):
        await crawl(config_text(site.url, "<browser/>"))
