"""ONIX's two spellings of a tag as one: the reference name, in lower case."""

from functools import lru_cache
from xml.etree.ElementTree import Element

from wrappers.extract.described.values import first

# A composite's short tag is already its reference name in lower case.
_SHORT_TAGS = {
    "a001": "RecordReference",
    "a002": "NotificationType",
    "b003": "PublicationDate",
    "b004": "ISBN",
    "b005": "EAN13",
    "b012": "ProductForm",
    "b014": "ProductFormDescription",
    "b018": "TitleOfSeries",
    "b028": "DistinctiveTitle",
    "b029": "Subtitle",
    "b030": "TitlePrefix",
    "b031": "TitleWithoutPrefix",
    "b034": "SequenceNumber",
    "b035": "ContributorRole",
    "b036": "PersonName",
    "b037": "PersonNameInverted",
    "b039": "NamesBeforeKey",
    "b040": "KeyNames",
    "b047": "CorporateName",
    "b049": "ContributorStatement",
    "b057": "EditionNumber",
    "b058": "EditionStatement",
    "b059": "LanguageOfText",
    "b061": "NumberOfPages",
    "b067": "SubjectSchemeIdentifier",
    "b070": "SubjectHeadingText",
    "b079": "ImprintName",
    "b081": "PublisherName",
    "b202": "TitleType",
    "b203": "TitleText",
    "b218": "ExtentType",
    "b219": "ExtentValue",
    "b220": "ExtentUnit",
    "b221": "ProductIDType",
    "b244": "IDValue",
    "b247": "PrefixToKey",
    "b248": "SuffixToKey",
    "b252": "LanguageCode",
    "b253": "LanguageRole",
    "b291": "PublishingRole",
    "b295": "WebsiteLink",
    "b306": "Date",
    "b367": "WebsiteRole",
    "b394": "PublishingStatus",
    "d100": "Annotation",
    "d101": "MainDescription",
    "d102": "TextTypeCode",
    "d104": "Text",
    "f114": "MediaFileTypeCode",
    "f117": "MediaFileLink",
    "f123": "ProductWebsiteLink",
    "j141": "AvailabilityCode",
    "j143": "OnSaleDate",
    "j148": "PriceTypeCode",
    "j151": "PriceAmount",
    "j152": "CurrencyCode",
    "j192": "UnpricedItemType",
    "j260": "DateFormat",
    "j261": "PriceQualifier",
    "j396": "ProductAvailability",
    "j408": "MarketDateRole",
    "m184": "DefaultLanguageOfText",
    "m185": "DefaultPriceTypeCode",
    "m186": "DefaultCurrencyCode",
    "x310": "DefaultPriceType",
    "x329": "CollectionType",
    "x409": "TitleElementLevel",
    "x410": "PartNumber",
    "x426": "TextType",
    "x435": "ResourceLink",
    "x436": "ResourceContentType",
    "x448": "PublishingDateRole",
    "x462": "PriceType",
}


@lru_cache(maxsize=2048)
def reference_name(tag: str) -> str:
    name = tag.rpartition(":")[2]
    return _SHORT_TAGS.get(name.lower(), name).lower()


def text(parent: Element, *names: str) -> str:
    """The text of the first of these children that has any."""
    for name in names:
        if found := (parent.findtext(name) or "").strip():
            return found
    return ""


def coded(composites: list[Element], tag: str, *codes: str) -> list[Element]:
    """The composites whose `tag` holds one of the codes, in the order of the codes."""
    by_code = [(text(composite, tag), composite) for composite in composites]
    return [composite for wanted in codes for code, composite in by_code if code == wanted]


def first_of(composites: list[Element], *names: str) -> str:
    return first(text(composite, *names) for composite in composites)
