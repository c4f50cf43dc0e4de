"""One ONIX product to a raw record.

Release 3 groups into blocks what 2.1 keeps directly under the product. With the blocks opened, one reading serves
both. Only the product's own children are read, so nothing comes from a related product or a contained item.
"""

import re
from xml.etree.ElementTree import Element, tostring

from wrappers.extract.described.onix import codes
from wrappers.extract.described.onix.tags import coded, first_of, text
from wrappers.extract.described.values import first, person, plain_text, price, record_of
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.types import RawRecord

_BLOCKS = {"descriptivedetail", "collateraldetail", "publishingdetail", "productsupply"}
_KEYWORDS = "20"


def product_record(nested: Element, header: Element) -> RawRecord:
    product = Element("product")
    for child in nested:
        product.extend(child if child.tag in _BLOCKS else [child])
    titles = _titles(product)
    own = coded(titles, "titleelementlevel", "01", "") or titles
    collective = [title for title in titles if title not in own]
    subjects = product.findall("mainsubject") + product.findall("subject")
    keywords = coded(subjects, "subjectschemeidentifier", _KEYWORDS)
    people = _contributors(product)
    form = text(product, "productform")
    return record_of(
        id=text(product, "recordreference"),
        title=_title(own, collective) or _wording(product),
        subtitle=plain_text(first_of([*own, product], "subtitle")),
        contributors=people,
        author=None if any(people) else text(product, "contributorstatement"),
        publisher=_publisher(product),
        imprint=first_of([*product.findall("imprint"), product], "imprintname"),
        published=_published(product),
        isbn=_isbn(product),
        pages=text(product, "numberofpages") or _pages(product),
        format=codes.FORMS.get(form) or codes.FORMS.get(form[:1]) or text(product, "productformdescription"),
        edition=text(product, "editionstatement", "editionnumber"),
        series=_series(product, collective),
        subject=[text(subject, "subjectheadingtext") for subject in subjects if subject not in keywords],
        keywords=first_of(keywords, "subjectheadingtext"),
        language=_language(product) or text(header, "defaultlanguageoftext"),
        description=_description(product),
        price=_price(product, header),
        availability=_availability(product),
        cover=_cover(product),
        link=_link(product),
    )


def _titles(owner: Element) -> list[Element]:
    """The parts of the distinctive title, or failing that of whichever title comes first."""
    titles = owner.findall("titledetail") + owner.findall("title")
    for title in coded(titles, "titletype", "01") or titles:
        return title.findall("titleelement") or [title]
    return []


def _wording(title: Element) -> str:
    prefix = text(title, "titleprefix")
    space = "" if prefix.endswith(("'", "’")) else " "
    whole = text(title, "titletext", "distinctivetitle", "titleofseries")
    return plain_text(whole or prefix + space + text(title, "titlewithoutprefix"))


def _title(own: list[Element], collective: list[Element]) -> str:
    """A volume with only a number goes by its collection's name."""
    wording = first(map(_wording, own + collective))
    return ", ".join(filter(None, [wording, first_of(own, "partnumber")]))


def _series(product: Element, collective: list[Element]) -> str:
    # A collection of type 20 is a shop's own shelf, not the publisher's series.
    sets = coded(product.findall("collection"), "collectiontype", "10", "11", "00", "") + product.findall("series")
    return first(map(_wording, [title for owner in sets for title in _titles(owner) or [owner]] + collective))


def _contributors(product: Element) -> list[RawRecord]:
    credited = sorted(product.findall("contributor"), key=lambda one: text(one, "sequencenumber").zfill(9))
    return [
        person(name, codes.ROLES.get((role.text or "").strip(), "contributor"))
        for contributor in credited
        for name in _names(contributor)
        for role in contributor.findall("contributorrole") or [contributor]
    ]


def _names(contributor: Element) -> list[str]:
    """Some senders put two inverted names in one composite, or a dash where they have none."""
    name = plain_text(_name(contributor))
    names = re.split(r" &,? |; ", name)
    if text(contributor, "corporatename") or not all(" " in part for part in names) or "," not in names[0]:
        names = [name]
    return [name for name in names if any(map(str.isalnum, name))]


def _name(contributor: Element) -> str:
    whole, surname = text(contributor, "personname"), text(contributor, "keynames")
    if whole and whole != surname:
        return whole
    parts = [text(contributor, part) for part in ("namesbeforekey", "prefixtokey", "keynames", "suffixtokey")]
    if parts[0]:
        return " ".join(filter(None, parts))
    return text(contributor, "personnameinverted", "keynames", "corporatename")


def _publisher(product: Element) -> str:
    publishers = coded(product.findall("publisher"), "publishingrole", "01", "", "02")
    return first_of([*publishers, product, *product.findall("imprint")], "publishername", "imprintname")


def _published(product: Element) -> str:
    if stated := text(product, "publicationdate"):
        return stated
    dates = coded(product.findall("publishingdate"), "publishingdaterole", "01", "02", "37")
    dates += coded(product.findall("marketpublishingdetail/marketdate"), "marketdaterole", "01")
    for composite in dates:
        for date in composite.findall("date"):
            spelling = date.get("dateformat") or text(composite, "dateformat")
            return (date.text or "").strip().replace("-", "")[: codes.DATE_DIGITS.get(spelling, 4)]
    return first_of(product.findall("supplydetail"), "onsaledate")


def _isbn(product: Element) -> str:
    """A barcode may be an ISBN. A faulty one is reported only if the sender called it an ISBN."""
    identifiers = product.findall("productidentifier")
    isbns = [text(one, "idvalue") for one in coded(identifiers, "productidtype", "15", "02")] + [text(product, "isbn")]
    barcodes = [text(one, "idvalue") for one in coded(identifiers, "productidtype", "03")] + [text(product, "ean13")]
    return first(filter(parse_isbn, isbns + barcodes)) or first(isbns)


def _pages(product: Element) -> str:
    in_pages = coded(product.findall("extent"), "extentunit", "03")
    return first_of(coded(in_pages, "extenttype", "00", "11", "05", "07", "08", "06", "10"), "extentvalue")


def _language(product: Element) -> str:
    languages = coded(product.findall("language"), "languagerole", "01")
    return first_of([*languages, product], "languagecode", "languageoftext")


def _description(product: Element) -> str:
    """The main description, else the short one, else the cover copy; never a review or the contents."""
    composites = coded(product.findall("textcontent"), "texttype", "03", "02", "05")
    composites += coded(product.findall("othertext"), "texttypecode", "01", "03", "02", "18")
    texts = [found for composite in composites for found in composite.findall("text")]
    texts = product.findall("maindescription") + texts + product.findall("annotation")
    return first(plain_text(tostring(found, "unicode") if len(found) else found.text or "") for found in texts)


def _price(product: Element, header: Element) -> RawRecord:
    """The first retail price, but one in the message's own currency before any other."""
    usual_type = text(header, "defaultpricetype", "defaultpricetypecode")
    usual_currency = text(header, "defaultcurrencycode")
    retail = [
        (text(asked, "priceamount"), text(asked, "currencycode") or usual_currency)
        for asked in product.findall("supplydetail/price")
        if (text(asked, "pricetype", "pricetypecode") or usual_type) in codes.RETAIL_PRICES
        and text(asked, "pricequalifier") in codes.CONSUMER_PRICES
        and text(asked, "priceamount").strip("0.")
    ]
    if retail:
        return price(*min(retail, key=lambda asked: asked[1] != usual_currency))
    is_free = any(unpriced.text == "01" for unpriced in product.findall("supplydetail//unpriceditemtype"))
    return price("0", usual_currency) if is_free else {}


def _availability(product: Element) -> str:
    supplied = first_of(product.findall("supplydetail"), "productavailability", "availabilitycode")
    return codes.AVAILABILITY.get(supplied) or codes.PUBLISHING_STATUS.get(text(product, "publishingstatus"), "")


def _cover(product: Element) -> str:
    resources = coded(product.findall("supportingresource"), "resourcecontenttype", "01", "03")
    files = [version for resource in resources for version in resource.findall("resourceversion")]
    files += coded(product.findall("mediafile"), "mediafiletypecode", "04", "06", "07", "03")
    links = (text(file, "resourcelink", "mediafilelink") for file in files)
    return first(link for link in links if link.lower().startswith("http"))


def _link(product: Element) -> str:
    """The page of this very book, not the publisher's home page."""
    sites = product.findall("website") + product.findall("productwebsite") + product.findall("publisher/website")
    return first_of(coded(sites, "websiterole", "02", "29"), "websitelink", "productwebsitelink")
