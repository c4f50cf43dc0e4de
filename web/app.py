"""The web application, and running it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from aiohttp import web
from yarl import URL

from mediator.catalogue import Catalogue
from mediator.studio import Studio
from web import views
from web.admin import Admin
from web.context import CATALOGUE, NOTICE, STUDIO
from web.errors import explain_errors
from web.forms import read_form
from web.language import add_vary_header, choose_language
from web.password import Password
from web.trust import ADMIN, TRUST, Trust, add_security_headers, guard
from web.views.demo import REDESIGNS, Redesigns
from wrappers.errors import InputError

_LONGEST_REQUEST_LINE = 32_768  # the longest query, in Chinese and percent-encoded, with its filters


def create_app(
    catalogue: Catalogue, trust: Trust, notice: str = "", redesigns: Redesigns | None = None
) -> web.Application:
    limits = {"max_line_size": _LONGEST_REQUEST_LINE, "max_field_size": _LONGEST_REQUEST_LINE}
    app = web.Application(middlewares=[choose_language, explain_errors, guard, read_form], handler_args=limits)
    app[CATALOGUE], app[TRUST], app[NOTICE] = catalogue, trust, notice
    app[REDESIGNS] = redesigns or {}
    app[ADMIN] = Admin(Password(catalogue.home))
    app[STUDIO] = Studio(catalogue, trust.own_sites)
    app.on_response_prepare.extend((add_security_headers, add_vary_header))
    for module in iter_modules(views.__path__, f"{views.__name__}."):
        app.add_routes(import_module(module.name).routes)
    app.router.add_static("/static", Path(__file__).with_name("static"))
    return app


@asynccontextmanager
async def serving(
    catalogue: Catalogue, trust: Trust, port: int, notice: str = "", redesigns: Redesigns | None = None
) -> AsyncIterator[URL]:
    """Answers requests and keeps the catalogue fresh while the block runs. Gives the server's address."""
    runner = web.AppRunner(
        create_app(catalogue, trust, notice, redesigns), shutdown_timeout=1, handler_cancellation=True
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, trust.host, port).start()
    except OSError as error:
        await runner.cleanup()
        cause = f"cannot listen on {trust.host}:{port} ({error.strerror})"
        raise InputError(cause, remedy="Choose another --port, or stop what is using this one.") from error
    scheduler = asyncio.create_task(catalogue.keep_fresh())
    try:
        yield URL.build(scheme="http", host=trust.host, port=runner.addresses[0][1], path="/")
    finally:
        scheduler.cancel()
        with suppress(asyncio.CancelledError):
            await scheduler
        await runner.cleanup()
