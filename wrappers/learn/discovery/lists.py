"""A page to the rules for its list of books."""

from wrappers.config.types import Rules
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.extract.text import visible_text
from wrappers.learn.discovery.found import Declined, Discovery
from wrappers.learn.examples import Example, Spot
from wrappers.learn.learner import learn


def discover_list(page: Page) -> Discovery:
    """Raises Declined, with the reason, if the page lists no books."""
    if len(extract(Rules(), page).records) > 1:
        return Discovery(Rules(), [], [], sure=True)
    links = [] if page.is_json else page.tree.xpath("//*[self::h2 or self::h3 or self::td]//a[@href]")
    links = [link for link in links if visible_text(link)]
    if len(links) < 2:
        raise Declined("the page shows no list of books", where=page.name)
    examples = [Example(page, {"title": [Spot(link)], "link": [Spot(link, "href")]}) for link in links[:2]]
    return Discovery(learn(examples).rules, examples, ["Only titles and links were looked for."], sure=False)
