"""`--index-url`, which may stand before any command, or after `serve`."""

import click


def _switch(context: click.Context, _: click.Parameter, url: str | None) -> None:
    if url is None:
        return
    from mediator.search.engines import offer_url, take_url_from_environment  # too slow for `--help`

    offer_url(url)
    context.call_on_close(take_url_from_environment)  # in case the command opens no catalogue


index_url_option = click.option(
    "--index-url",
    metavar="URL",
    expose_value=False,
    callback=_switch,
    help="Switch the search index to OpenSearch (https://USER:PASSWORD@HOST:9200?ca=FILE) or back to `embedded`. "
    "The home remembers it. Default: FRONTLIST_INDEX_URL.",
)
