import json

import pytest

from tests.wrappers.described.reading import books, books_of, read

ISBN = "9780306406157"
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom">{}</feed>'


def rss(item, prolog=""):
    return (
        f'{prolog}<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:m="http://search.yahoo.com/mrss/">'
        f"<channel><title>Press</title><item>{item}</item></channel></rss>"
    )


@pytest.mark.parametrize(
    ("name", "count", "isbns"),
    [
        ("feeds/informit-deal.xml", 1, 1),
        ("feeds/ndl-search.xml", 10, 2),
        ("feeds/oreilly-new-titles.atom", 15, 14),
        ("opds/feedbooks-new-releases.xml", 20, 0),
        ("opds/feedbooks-store.xml", 20, 20),
        ("opds/nypl-open-access.xml", 76, 0),
        ("opds/taylor-francis-opds2.json", 4, 4),
    ],
)
def test_real_feeds_give_their_books(corpus, name, count, isbns):
    found = books_of(corpus / "formats" / name)
    assert len(found) == count
    assert all(book.id for book in found)
    assert sum(bool(book.isbn) for book in found) == isbns
    assert not any("</" in (book.description or "") for book in found)


def test_an_rss_item():
    [book] = books(
        rss(f"""<m:title>Jacket</m:title><title>Caf&eacute; & List&lt;T&gt;</title><link>/b/{ISBN}</link>
        <guid isPermaLink="false">b1</guid><dc:creator>Ann Reed and Bob Stone</dc:creator><category>Sea</category>
        <description><![CDATA[<img src="/t.gif" width="1">
        <img src="/c.jpg"><p>A &amp; B</p><p>C</p>]]></description>""")
    )
    assert (book.id, book.title, book.isbn, book.subjects) == ("b1", "Café & List<T>", ISBN, ("Sea",))
    assert [person.name for person in book.contributors] == ["Ann Reed", "Bob Stone"]
    assert (book.description, book.cover) == ("A & B\nC", "https://press.example/c.jpg")


def test_rss_1():
    [book] = books("""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
        <channel><title>Press</title></channel><item rdf:about="urn:b1"><title>Tides</title></item></rdf:RDF>""")
    assert (book.id, book.title) == ("urn:b1", "Tides")


@pytest.mark.parametrize(
    ("fields", "published"),
    [
        ("<pubDate>Fri, 14 Mar 2025 09:31:07 GMT</pubDate>", None),
        ("<pubDate>Fri, 14 Mar 2025 00:00:00 GMT</pubDate>", None),
        (f"<pubDate>Fri, 14 Mar 2025 00:00:00 +0900</pubDate><guid>urn:isbn:{ISBN}</guid>", "2025-03-14"),
        ("<dc:date>2025-03-14T09:31:07Z</dc:date>", None),
        ("<dc:date>2025-03</dc:date>", "2025-03"),
        ("<dc:date>2025-03-14</dc:date><dc:issued>1999</dc:issued>", "1999"),
        ("<description>Publication date: 2 May 2024</description>", "2024-05-02"),
    ],
)
def test_a_posting_time_is_no_publication_date(fields, published):
    assert books(rss(f"<title>Tides</title>{fields}"))[0].published == published


def test_a_ten_digit_key_is_no_isbn_and_a_mailbox_no_author():
    [book] = books(rss("<title>Tides</title><guid>0306406152</guid><author>web@press.example</author>"))
    assert (book.isbn, book.contributors) == (None, ())


def test_a_feed_loads_no_entity(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    prolog = f'<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    assert books(rss("<title>Tides &x;</title>", prolog))[0].title == "Tides &x;"


def test_an_opds_entry():
    feed = ATOM.format("""<link rel="next" href="?p=2"/><entry xml:base="/shop/"><title>Tides</title>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>Two</p></div></content>
        <link rel="http://opds-spec.org/acquisition/buy" type="text/html" href="1">
        <price xmlns="http://opds-spec.org/2010/catalog" currencycode="EUR">4.50</price></link></entry>""")
    [book] = books(feed)
    assert (book.format, book.description, book.link) == ("ebook", "One\nTwo", "https://press.example/shop/1")
    assert (str(book.price.amount), book.price.currency) == ("4.50", "EUR")
    assert read(feed).next_link == "https://press.example/page?p=2"


def test_an_opds_2_publication():
    about = {"title": {"fr": "Marées"}, "translator": {"name": "Ann Reed"}, "belongsTo": {"series": "Mer"}}
    buy = {"rel": ["http://opds-spec.org/acquisition/buy"], "properties": {"price": {"value": 7.5, "currency": "EUR"}}}
    shelf = {"publications": [{"metadata": about, "links": [buy]}, None, {"metadata": 3}]}
    feed = json.dumps({"metadata": {}, "links": [{"rel": "next", "href": "/2"}], "groups": [shelf]})
    [book] = books(feed)
    assert (book.title, book.series, book.contributors[0].role) == ("Marées", "Mer", "translator")
    assert (book.price.currency, read(feed).next_link) == ("EUR", "https://press.example/2")


@pytest.mark.parametrize(
    "menu",
    [
        ATOM.format('<entry><title>New</title><link href="/new" type="application/atom+xml"/></entry>'),
        '{"metadata": {}, "navigation": [{"title": "New", "href": "/new"}]}',
    ],
)
def test_a_navigation_feed_lists_no_books(menu):
    assert read(menu).records == []
    assert "menu" in read(menu).miss


@pytest.mark.parametrize("feed", [ATOM.format(""), "<rss><channel/></rss>", '{"metadata": {}, "publications": []}'])
def test_an_empty_feed_is_no_miss(feed):
    assert (read(feed).records, read(feed).miss) == ([], None)
