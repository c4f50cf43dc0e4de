"""Telling a page that scripts have yet to draw from one that has changed."""

from wrappers.extract.page import Page
from wrappers.extract.text import visible_text

SHELL_REMEDY = (
    "the page is an empty shell that scripts fill in. Point the config at the JSON that they load, "
    "or add <browser/> and install the extra `browser`"
)
_MOST_CHARACTERS = 200
_MOUNT_POINTS = "//div[@id='app' or @id='root' or @id='__nuxt' or @id='__next'][not(normalize-space())] | //app-root"


def is_script_shell(page: Page) -> bool:
    if page.is_json or page.is_xml or page.tree.find(".//script") is None:
        return False
    body = page.tree.find("body")
    words = "" if body is None else visible_text(body, set(body.iter("noscript")))
    return bool(page.tree.xpath(_MOUNT_POINTS)) or (len(words) < _MOST_CHARACTERS and len(words.split()) < 8)
