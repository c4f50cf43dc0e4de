"""The studio's fields and refusals, in the visitor's language."""

from web.display import field_name
from web.language import gettext as _
from wrappers.errors import FrontlistError
from wrappers.fetch.addresses import RefusedAddressError
from wrappers.studio.draft import MOST_SHEETS
from wrappers.studio.marks import RefusedError

CREDITS = "contributors/name"  # how feeds and metadata give people
_COLUMNS = (
    *("cover", "title", "subtitle", "author", "price", "published", "isbn", "publisher", "subject", "format"),
    *("translator", "editor", "series", "edition", "pages", "language", "list_price", "availability"),
    *("description", "link"),
)


def field_labels() -> dict[str, str]:
    """In the order of the table's columns."""
    return {name: field_name(name) for name in _COLUMNS}


def label(path: str) -> str:
    if path == CREDITS:
        return _("Contributors")
    return " › ".join(field_labels().get(name, name.replace("_", " ").capitalize()) for name in path.split("/"))


def explained(error: FrontlistError) -> str:
    if isinstance(error, RefusedAddressError):
        return _(
            "That address is not on the public internet. If it is on your own network, "
            "start Frontlist with --allow-network and that network, such as 10.0.0.0/8."
        )
    if not isinstance(error, RefusedError):
        return f"{error.cause[:1].upper()}{error.cause[1:].rstrip('.')}. {error.remedy or ''}".rstrip()
    return {
        "not-an-address": _("That is not a web address. Copy it from your browser's address bar."),
        "long-address": _("That address is too long. The limit is 2,000 characters."),
        "secret": _("That address holds a user name or password. Leave them out; a config file can keep a secret."),
        "steers": _("That page leads to a private address or asks for a secret, so it cannot be added here."),
        "nothing-to-click": _("That address does not give a page that can be marked."),
        "slow": _("The site is answering too slowly. Try again later."),
        "no-text": _("There is no text there. Click the words themselves, or select them."),
        "no-link": _("There is no link there. Click something that leads to another page."),
        "no-picture": _("There is no picture there. Click a book's cover."),
        "no-rule": _("No safe rule was found for that. Try selecting just the words, or the same in another book."),
        "no-list": _("Nothing like that repeats on this page. Click the title of a book in the list."),
        "outside": _("That is outside the books found so far. If it belongs to a missed book, mark its title first."),
        "numbered-link": _("A page's number leads to that page only. Click a link such as “Next”."),
        "last-page": _("No further page was found. If there is one, click its link and say that it leads there."),
        "last-book": _("The list's first page has no further book."),
        "not-the-list": _("Mark the link to the next page on the list."),
        "many-pages": _("The studio shows up to %(most)s pages. The crawl will read them all.") % {"most": MOST_SHEETS},
        "no-links": _("The books have no links yet. Mark a book's link on the list first."),
        "no-titles": _("No book has a title yet. Click one on the page, and then save."),
        "field-name": _("A field's name is up to 40 letters, digits and spaces, and starts with a letter."),
    }[error.cause]
