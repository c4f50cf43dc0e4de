"""`frontlist check`: recording a fixture from a local site, and replaying it."""

import json
from html import escape

import pytest
from aiohttp import web

from tests.support.fake_site import redirect
from tests.support.shelves import shelf

DETAIL = '<detail><field name="price" css="b"/></detail>'


@pytest.fixture
def press(frontlist, site):
    site["/1"], site["/2"], site["/3"] = shelf("Tides", "Moss"), shelf("Eels"), shelf("Owls")
    site["/b/Tides"], site["/tides"], site["/find"] = redirect("/tides"), "<b>£5</b>", shelf("Tides")
    search = f"<search><url>{site.url}/find?q={{query}}</url></search>"
    return frontlist.add_site("press", site.url + "/{page}", DETAIL + search)


def saved(frontlist):
    return {path.name: path.read_bytes() for path in (frontlist.configs / "fixtures" / "press").iterdir()}


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_recording_is_a_small_sample_and_replays_without_the_site(frontlist, site, press):
    assert "3 listings from 5 pages" in frontlist("check", "press", "--record").stdout
    assert site.paths == ["/1", "/2", "/b/Tides", "/tides", "/find?q=Tides"]
    site.visits.clear()
    assert frontlist("check", press).stdout == "press: valid, and gives the 3 listings of its fixture\n"
    assert site.visits == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('css="b"', 'value="£6"', "the price of “Tides” is"),
        ('css="b"', 'css="i"', "<detail>"),
        ("li.book", "li.book:first-child", "is 2, not 3"),
        ("li.book", "li.volume", "li.volume"),
        ("/{page}", "/new/{page}", "no reply to GET"),
        (DETAIL, "", "does not ask for GET"),
    ],
)
def test_a_changed_config_fails_its_fixture(frontlist, press, old, new, words):
    frontlist("check", "press", "--record")
    edit(press, old, new)
    assert words in frontlist("check", "press", status=1).stderr


def test_recording_again_replaces_the_fixture_unless_it_fails(frontlist, site, press):
    frontlist("check", "press", "--record")
    before, site["/tides"] = saved(frontlist), 500
    assert "500" in frontlist("check", "press", "--record", status=1).stderr
    assert saved(frontlist) == before
    edit(press, DETAIL, "")
    frontlist("check", "press", "--record")
    assert sorted(saved(frontlist)) == ["1.html", "2.html", "3.html", "fixture.json"]


@pytest.mark.parametrize("text", ["", "[]", '{"exchanges": [{}]}'])
def test_a_damaged_fixture_is_named(frontlist, press, text):
    frontlist("check", "press", "--record")
    (frontlist.configs / "fixtures" / "press" / "fixture.json").write_text(text)
    assert "fixture.json: is not a fixture" in frontlist("check", "press", status=1).stderr


def test_no_secret_token_or_cookie_is_saved_or_needed(frontlist, site, monkeypatch):
    monkeypatch.setenv("PRESS_KEY", "hush/hush &co")
    cookie = {"Set-Cookie": "visit=hushcookie12345; Path=/"}
    site["/start"] = lambda _: web.Response(text='<input value="hush+token+12345">', headers=cookie)
    site["/list"] = lambda request: shelf({"title": "朱镕基", "link": "#1"}, after=echo(request)).encode("gbk")

    def echo(request):
        return f"{escape(request.query['key'])} {request.cookies['visit']} {request.headers['X-Key']}"

    request = (
        f'<token url="{site.url}/start" css="input::attr(value)"/><header name="X-Key">{{env:PRESS_KEY}}</header>'
        '<header name="Authorization">hush</header>'
        '<param name="t">{token}</param><param name="k">{env:PRESS_KEY}</param>'
    )
    frontlist.add_site("press", site.url + "/list?key={env:PRESS_KEY}", request, 'encoding="gbk"')
    frontlist("check", "press", "--record")
    assert b"hush" in site.visits[-1].body
    assert [name for name, content in saved(frontlist).items() if b"hush" in content] == []
    assert json.loads(saved(frontlist)["fixture.json"])["listings"][0]["title"] == "朱镕基"
    monkeypatch.delenv("PRESS_KEY")
    assert "1 listing of its fixture" in frontlist("check", "press").stdout


def test_a_browsers_pages_are_recorded_as_drawn_and_replay_without_one(frontlist, site, chromium, monkeypatch):
    site["/"] = """<div></div><button onclick="draw(2)">More</button><script>
        const draw = async n => document.querySelector("div").innerHTML = await (await fetch("/" + n)).text()
        draw(1)</script>"""
    site["/1"], site["/2"] = shelf("Tides"), shelf("Eels")
    frontlist.add_site("press", site.url, '<browser wait="li" click="button"/>')
    assert "2 listings from 2 pages" in frontlist("check", "press", "--record").stdout
    monkeypatch.setenv("PATH", "")
    assert "2 listings of its fixture" in frontlist("check", "press").stdout


def test_a_sitemap_is_sampled_by_its_first_book(frontlist, site):
    site["/map"] = f"<urlset><url><loc>{site.url}/a</loc></url><url><loc>{site.url}/b</loc></url></urlset>"
    site["/a"] = site["/b"] = "<h1>Tides</h1>"
    frontlist.add_site(
        "press", f"{site.url}/map", '<detail><field name="title" css="h1"/></detail>', rules="<sitemap/>"
    )
    assert frontlist("check", "press", "--live").stderr == ""
    assert "1 listing from 2 pages" in frontlist("check", "press", "--record").stdout


def test_live_leaves_alone_what_is_off_unless_it_is_named(frontlist, site, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "mediator.sites.SHIPPED_CONFIGS", tmp_path / "none"
    )  # so that a fault here reaches no real site
    site["/on"], site["/off"] = shelf("Tides"), shelf("Moss")
    frontlist.add_site("on", f"{site.url}/on")
    frontlist.add_site("off", f"{site.url}/off", attributes='enabled="false"')
    assert "`frontlist check --live off`" in frontlist("check", "--live").stderr
    assert site.paths == ["/on"]
    assert "Moss" in frontlist("check", "--live", "off").stdout
    assert "Name the sites" in frontlist("check", "--record", status=2).stderr


def test_a_shipped_sites_recording_goes_to_the_home(frontlist, press, tmp_path, monkeypatch):
    shipped = tmp_path / "shipped"
    shipped.mkdir()
    monkeypatch.setattr("mediator.sites.SHIPPED_CONFIGS", shipped)
    press.rename(shipped / press.name)
    frontlist("check", "press", "--record")
    assert "fixture.json" in saved(frontlist)
    assert "of its fixture" in frontlist("check").stdout
