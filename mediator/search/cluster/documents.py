"""How a book is stored in the cluster. Its text arrives already analysed, so both engines hold the same terms."""

from decimal import Decimal

from mediator.book import Book
from mediator.search.cluster.connection import Json
from mediator.search.completion import key_of
from mediator.search.entry import entry
from mediator.search.fields import ALIAS_MARK, KEYWORD_FIELDS, RANKED_FIELDS, TEXT_FIELDS, slots
from mediator.search.index import FACETS
from wrappers.schema.text import fold

ANY_TEXT = "text.any"  # all the text fields in one, which keeps queries small
ANY_CURRENCY = "*"
HIGHEST_AMOUNT = Decimal(10**18)

_TEXT = {"type": "text", "analyzer": "slots", "norms": False}
_SOUGHT_WHOLE = {"type": "keyword", "doc_values": False}
_KEYWORD = {"type": "keyword"}

LAYOUT: Json = {
    "settings": {
        # Counts are exact only when one shard makes them in one pass. Replicas share the searches between them.
        "number_of_shards": 1,
        "search.concurrent_segment_search.mode": "none",
        "auto_expand_replicas": "0-2",
        "refresh_interval": "-1",  # the writer refreshes
        "max_terms_count": 2**31 - 1,
        "analysis": {
            "tokenizer": {"spaces": {"type": "whitespace", "max_token_length": 1024}},
            "filter": {
                "aliases": {"type": "pattern_capture", "patterns": [f"([^{ALIAS_MARK}]+)"], "preserve_original": False}
            },
            "analyzer": {"slots": {"tokenizer": "spaces", "filter": ["aliases"]}},
        },
    },
    "mappings": {
        "dynamic": "strict",
        "_source": {"enabled": False},  # the database has the books
        "properties": {
            **{f"text.{field}": _TEXT | {"copy_to": ANY_TEXT} for field in TEXT_FIELDS},
            **dict.fromkeys((ANY_TEXT, "text.main_title"), _TEXT),
            **{f"keyword.{field}": _SOUGHT_WHOLE for field in KEYWORD_FIELDS},
            **{f"facet.{facet}": _KEYWORD for facet in FACETS},
            **{name: {"type": "long"} for name in ("id", "work", "published", "new_on")},
            **{name: {"type": "integer"} for name in ("title_length", "main_title_length")},
            "lowest_price": {"type": "double"},
            **dict.fromkeys(("prices", "main_title", "spellings"), _SOUGHT_WHOLE),
            **dict.fromkeys(("title", "names"), _KEYWORD),
            "name_words": _TEXT,
        },
    },
}


def document(book: Book) -> Json:
    kept = entry(book)
    prices = ((price.amount, currency) for price in kept.prices for currency in (ANY_CURRENCY, price.currency))
    return {
        "text": {field: " ".join(found) for field in RANKED_FIELDS if (found := slots(book, field))},
        "keyword": {field: list(map(fold, kept.values[field])) for field in KEYWORD_FIELDS},
        "facet": {facet: kept.values[facet] for facet in FACETS},
        "id": kept.id,
        "work": kept.work,
        "published": kept.published,
        "new_on": kept.new_on,
        "title_length": kept.title_length,
        "main_title_length": kept.main_title_length,
        "lowest_price": kept.lowest_price,
        "prices": [price_term(amount, currency) for amount, currency in prices if currency],
        "main_title": kept.main_title,
        "spellings": kept.spellings,
        "title": kept.title,
        "names": kept.names,
        "name_words": list(map(key_of, kept.names)),
    }


def price_term(amount: Decimal, currency: str) -> str:
    """Sorts as the amount does, so that one range of terms finds the prices in a currency."""
    return f"{currency} {min(amount, HIGHEST_AMOUNT):028.8f}"
