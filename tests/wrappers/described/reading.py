from wrappers.extract.described.page import read_described
from wrappers.extract.page import Page
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions

URL = "https://press.example/page"


def read(text):
    return read_described(Page(URL, text))


def books(text):
    return [book for record in read(text).records for book in to_listings(record, "press", Conventions())]


def books_of(path):
    return books(Page.decode(URL, path.read_bytes()).text)
