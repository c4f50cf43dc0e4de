import re

import pytest
from aiohttp import web
from playwright.sync_api import expect

from tests.support.product import Product, eventually
from tests.support.shelves import shelf

BOOKS = [{"title": title, "link": f"/{title}", "price": f"£{len(title)}.99"} for title in ("Owls", "Moths", "Swifts")]
TITLES = '<record css="li.book, tr"><field name="title" css="a"/></record>'


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("home"))
    with product.serving() as server:
        yield product, server


def opened(page):
    page.wait_for_selector("iframe[data-ready]", timeout=60_000)
    return page.frame_locator("iframe")


def edit(page, studio, site):
    product, server = studio
    product.add_site("press", site.url, attributes='enabled="false"', rules=TITLES)
    page.goto(f"{server.url}/sites/press/edit")
    return opened(page)


def drag_over(page, element, words):
    """With the mouse, from the first letter to the last."""
    measure = """(element, words) => {
        element.scrollIntoView({block: 'center'});
        const range = new Range(), start = element.firstChild.data.indexOf(words);
        range.setStart(element.firstChild, start);
        range.setEnd(element.firstChild, start + words.length);
        return range.getBoundingClientRect().toJSON();
    }"""
    box, origin = element.evaluate(measure, words), page.locator("iframe").bounding_box()
    middle = origin["y"] + box["y"] + box["height"] / 2
    # Playwright's own drag waits on a timer in the frame, where none runs.
    devtools = page.context.new_cdp_session(page)
    for kind, x in (("Pressed", box["left"] + 1), ("Moved", box["right"] - 1), ("Released", box["right"] - 1)):
        event = {"type": f"mouse{kind}", "x": origin["x"] + x, "y": middle, "button": "left", "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", event | {"buttons": int(kind != "Released")})


def test_a_publisher_is_pasted_corrected_saved_and_found(page, frontlist):
    complaints = []
    page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    with frontlist.serving(command="demo") as server:
        assert server.json("/api/v1/books?q=towpath")["total"] == 0
        page.goto(f"{server.url}/sites/new")
        page.get_by_label("Web address").fill(page.locator(".offer a").inner_text())
        page.keyboard.press("Enter")
        frame, prices = opened(page), page.locator("td.is-price")
        expect(page.locator("td.is-title").first).to_have_text("The Towpath Almanac")
        members_prices = frame.locator(".club").all_inner_texts()
        expect(prices.first).not_to_have_text(members_prices[0])

        page.get_by_role("group", name="Fields").get_by_role("button", name="Price", exact=True).click()
        frame.locator(".club").nth(1).click()
        expect(prices).to_have_text(members_prices)
        drag_over(page, frame.locator(".small").first, "Nature")
        page.get_by_role("dialog", name="What is “Nature”?").get_by_role("button", name="Subject").click()
        expect(page.locator("td.is-subject").nth(2)).to_have_text("Cookery")
        expect(frame.locator("img").first).not_to_have_js_property("naturalWidth", 0)
        assert complaints == []

        page.get_by_role("button", name="Save and crawl").click()
        expect(page).to_have_url(f"{server.url}/sites/heron-gate-books")
        eventually(lambda: server.json("/api/v1/books?q=causeway+low+water")["total"], seconds=120)
        page.goto(f"{server.url}/?q=eels+after+dark")
        expect(page.locator(".result").first).to_contain_text(re.compile(f"Eels.*{members_prices[1]}", re.DOTALL))


def test_the_page_keeps_its_looks_and_can_do_nothing(page, studio, site, new_site):
    other = new_site()
    site["/look.css"] = lambda _: web.Response(text='@import "more.css"; /* </style><script>top.ran=1</script> */')
    site["/more.css"] = lambda _: web.Response(text=f"li a {{ color: rgb(1, 2, 3); background: url({other.url}/a) }}")
    site["/"] = f"""<link rel="stylesheet" href="/look.css"><meta http-equiv="refresh" content="0; url={other.url}">
      <base target="_top"><script>top.ran = 1</script><style>p {{ background: u\\72l({other.url}/b) }}</style>
      <body onload="top.ran = 1"><div style="position: fixed; inset: 0">Cookies?</div><p>New</p>
      <iframe src="{other.url}/c"></iframe><object data="{other.url}/d"></object><svg onload="top.ran = 1"></svg>
      <img name="querySelectorAll" srcset="{other.url}/e 2x" onerror="top.ran = 1">
      <video poster="{other.url}/f"></video>
      <form action="{other.url}/g"><button>Send</button></form><xmp><script>top.ran = 1</script></xmp>{shelf(*BOOKS)}"""
    frame = edit(page, studio, site)
    expect(frame.locator("li a").first).to_have_css("color", "rgb(1, 2, 3)")
    expect(frame.locator("script, iframe, object, form, [onload], [onerror], [href]:not([href='#'])")).to_have_count(0)
    for words in ("Send", "Owls"):
        frame.get_by_text(words).click()
        page.get_by_role("dialog", name=f"What is “{words}”?").get_by_role("button", name="Cancel").click()
    assert (page.evaluate("window.ran"), other.visits) == (None, [])


def test_clicks_reach_the_servers_tree_where_the_browser_has_mended_the_page(page, studio, site):
    rows = "".join(f'<tr><td><a href="/">{b["title"]}</a><p><div>{b["price"]}</div></p></td>' for b in BOOKS)
    site["/"] = f"<table><form><font>Stray words</font>{rows}</form></table>"
    frame = edit(page, studio, site)
    page.get_by_role("button", name="Add a field").click()
    page.get_by_label("Something else").fill("Club price")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Club price")
    frame.get_by_text("£5.99").click()
    expect(page.locator("[data-outlines] [data-field=Club_price]")).to_have_text(["£4.99", "£5.99", "£6.99"])


@pytest.mark.parametrize("hears", [True, False], ids=["as in Chromium", "where the frame runs no listener"])
def test_words_are_selected_inside_a_link(page, studio, site, hears):
    site["/"] = shelf(*({"title": f"{book['title']} (Field Guides)", "link": "/"} for book in BOOKS))
    if not hears:
        page.add_init_script("if (window !== top) Document.prototype.addEventListener = () => {}")
    frame = edit(page, studio, site)
    expect(page.locator(".view.deaf")).to_have_count(int(not hears))
    page.get_by_role("group", name="Fields").get_by_role("button", name="Title").click()
    drag_over(page, frame.locator("li a").nth(1), "Moths")
    expect(page.locator("td.is-title")).to_have_text(["Owls", "Moths", "Swifts"])


def test_marking_by_keyboard_on_a_phone_sized_page(page, studio, site):
    site["/"] = shelf(*BOOKS)
    page.set_viewport_size({"width": 360, "height": 700})
    frame = edit(page, studio, site)
    page.get_by_role("button", name="Add a field").press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Price", exact=True).press("Enter")
    expect(frame.get_by_text("Owls")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("td.is-price")).to_have_text(["£4.99", "£5.99", "£6.99"])
    page.get_by_role("button", name="Not a book").first.press("Enter")
    expect(page.locator("#count")).to_have_text("2 books on this page")
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("#count")).to_have_text("3 books on this page")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
