"""RSS, Atom and OPDS 1. One reader serves all, since feeds mix their vocabularies freely."""

import re

from lxml import etree

from wrappers.extract.described.entities import spell_out_entities
from wrappers.extract.described.feed_entry import Entry
from wrappers.extract.described.values import first, isbns_in, person, plain_text, price, record_of
from wrappers.extract.documents import parse_html, parse_xml
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.extract.text import image_address
from wrappers.schema.contributors import parse_role
from wrappers.schema.pages import parse_pages
from wrappers.schema.types import RawRecord

FEED_ROOTS = {"rss", "rdf", "feed", "entry"}
ONLY_NAVIGATION = "the feed is an OPDS menu that lists other feeds, not books; use the address of one of those"
ACQUISITION = "http://opds-spec.org/acquisition"

_COVERS = ("image", "cover", "image/thumbnail", "thumbnail")
_CLASS_MARKS = re.compile(r"audience|AgeRange|(?:LCC|DDC|UDC|NDLC|NDC\d*)$", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_MAILBOX = re.compile(r"[^\s@]+@\S+(?:\s+\((.*)\))?")
_STATED_DATE = re.compile(
    r"(?:publication date|pub(?:lish|\.)? date|release date|published|出版日期|出版时间|発売日)\s*[:：]\s*(.{4,30})",
    re.IGNORECASE,
)


def read_feed(page: Page) -> Extracted:
    root = parse_xml(spell_out_entities(page.text))
    channel = next(root.iterchildren("{*}channel"), root)
    if page.root_name == "rdf" and channel is root:
        return Extracted([], page, "the page is RDF, but no RSS feed")
    elements = [root] if page.root_name == "entry" else [*root.iterfind("{*}entry"), *root.iter("{*}item")]
    entries = [Entry(element, page) for element in elements]
    books = [entry for entry in entries if not _is_navigation(entry)]
    records = [record for record in map(_record, books) if "title" in record]
    miss = None
    if entries and not records:
        miss = "no entry of the feed has a title" if books else ONLY_NAVIGATION
    return Extracted(records, page, miss, Entry(channel, page).link("next") or None)


def _acquisitions(entry: Entry) -> list[etree._Element]:
    return [link for link in entry.all("link") if link.get("rel", "").startswith(ACQUISITION)]


def _is_navigation(entry: Entry) -> bool:
    kinds = [link.get("type", "").replace(" ", "") for link in entry.all("link") if link.get("rel") != "replies"]
    leads_to_feed = any("atom+xml" in kind and "type=entry" not in kind for kind in kinds)
    is_menu = any("opds-catalog" in kind for kind in kinds) or not _link(entry)
    return leads_to_feed and is_menu and not _acquisitions(entry) and not entry.all("dc:identifier")


def _record(entry: Entry) -> RawRecord:
    body = first(entry.markup("dc:description", "encoded", "content", "description", "summary"))
    description = plain_text(body)
    link = _link(entry)
    key = entry.text("id", "guid") or entry.attribute(entry.element, "about")
    isbn = _isbn(entry, [key, link], description)
    return record_of(
        id=key,
        title=plain_text(first(entry.markup("title", "dc:title"))),
        subtitle=entry.text("subtitle", "alternativeheadline"),
        **_credits(entry),
        publisher=entry.text("dc:publisher", "publisher"),
        published=_published(entry, description, has_isbn=bool(isbn)),
        isbn=isbn,
        pages=[text for text in entry.texts("dc:extent", "numberofpages", "pages") if parse_pages(text)],
        format=_format(entry),
        edition=entry.text("edition"),
        series=entry.text("series", "seriestitle") or first(entry.attribute(e, "name") for e in entry.all("series")),
        subject=_subjects(entry),
        language=entry.text("dc:language", "language"),
        description=description,
        price=_price(entry),
        cover=_cover(entry, body),
        link=link,
    )


def _link(entry: Entry) -> str:
    permalink = first(guid.text for guid in entry.all("guid") if guid.get("isPermaLink") != "false").strip()
    return (
        entry.resolve(entry.text("origlink", "link"))
        or entry.link("alternate", "html")
        or entry.link(f"{ACQUISITION}/buy", "html")
        or (permalink if permalink.startswith(("http://", "https://")) else "")
    )


def _isbn(entry: Entry, addresses: list[str], description: str) -> str:
    labelled = [
        f"{entry.attribute(element, 'type') or entry.attribute(element, 'scheme')} {element.text}"
        for element in entry.all("dc:identifier", "identifier")
    ]
    stated = entry.text("isbn", "isbn13") or first(isbns_in([*labelled, *addresses]))
    # A text that names several ISBNs is about several books, or does not say which is this one.
    mentioned = isbns_in([description])
    return stated or (mentioned[0] if len(mentioned) == 1 else "")


def _credits(entry: Entry) -> RawRecord:
    """Atom names one person an element. RSS has a line of text, or the mailbox of whoever posted."""
    people = []
    for field in ("author", "contributor"):
        for element in entry.all(field):
            name = Entry(element, entry.page).text("name", "sort_name")
            people.append(person(name, parse_role(entry.attribute(element, "role") or field)))
    if any(people):
        return record_of(contributors=people)
    lines = entry.texts("dc:creator") or entry.texts("author")
    return record_of(
        author=[mailbox[1] if (mailbox := _MAILBOX.fullmatch(line)) else line for line in lines],
        contributors=[person(name, "contributor") for name in entry.texts("dc:contributor")],
    )


def _published(entry: Entry, description: str, has_isbn: bool) -> str:
    """A time of day marks the moment of posting, which would make every backlist book look new."""
    if issued := entry.text("dc:issued", "publicationdate", "datepublished"):
        return issued
    if stated := _STATED_DATE.search(description):
        return stated[1]
    for stamp in entry.texts("dc:date", "pubdate", "published"):
        time = _TIME_OF_DAY.search(stamp)
        is_book_at_midnight = has_isbn and time and not time[0].strip("0:")
        if is_book_at_midnight or not time:
            return stamp
    return ""


def _format(entry: Entry) -> str:
    links = _acquisitions(entry)
    kinds = [part.get("type", "") for link in links for part in link.iter()]
    if "audio" in " ".join([*kinds, entry.attribute(entry.element, "additionalType")]).lower():
        return "audiobook"
    return "ebook" if links else entry.text("format", "binding")


def _subjects(entry: Entry) -> list[str]:
    return [
        (element.get("label") or element.get("term") or element.text or "").strip()
        for element in entry.all("category", "dc:subject")
        if not _CLASS_MARKS.search(element.get("scheme") or entry.attribute(element, "type"))
    ]


def _price(entry: Entry) -> RawRecord:
    for_sale = [link for link in _acquisitions(entry) if link.get("rel") in (ACQUISITION, f"{ACQUISITION}/buy")]
    for element in [tag for link in for_sale for tag in link.iterfind("{*}price")] + entry.all("price"):
        return price((element.text or "").strip(), element.get("currencycode") or element.get("currency", ""))
    return {}


def _cover(entry: Entry, body: str) -> str:
    if linked := first(entry.link(f"http://opds-spec.org/{rel}") for rel in _COVERS):
        return linked
    attached = [
        element.get("url")
        for element in entry.all("enclosure", "media:content")
        if "image" in element.get("type", element.get("medium", ""))
    ]
    attached += [element.get("url") for element in entry.all("media:thumbnail")]
    # An image one pixel wide counts readers.
    shown = [image_address(image) for image in parse_html(body).iter("img") if image.get("width") not in ("0", "1")]
    return entry.resolve(first(attached)) or entry.link("enclosure", "image") or entry.resolve(first(shown))
