"""One HTTP exchange, inside the limits and the address rule. No redirects, retries or manners: see client.py."""

import socket
from typing import Protocol
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from wrappers.errors import FetchError, Trouble
from wrappers.fetch.addresses import AddressRule
from wrappers.fetch.messages import Reply, Request
from wrappers.limits import MEGABYTE, Limits

TRY_LATER = "The site may be down; try again later."


class BrokenConnectionError(FetchError):
    """A failure that may well not happen twice."""


class Sender(Protocol):
    async def send(self, url: URL, request: Request) -> Reply: ...

    async def close(self) -> None: ...


class Transport:
    """Each site has its own, so that neither cookies nor a connection to a private host pass to another."""

    def __init__(self, rule: AddressRule, user_agent: str, limits: Limits) -> None:
        self._rule = rule
        self._limits = limits
        self._proxies = getproxies()
        cookies = aiohttp.CookieJar(unsafe=True)  # "unsafe" only means that a bare IP address may set cookies
        timeout = aiohttp.ClientTimeout(total=limits.request_seconds, sock_connect=limits.connect_seconds)
        self._direct, self._proxied = (
            aiohttp.ClientSession(
                connector=connector, cookie_jar=cookies, timeout=timeout, headers={"User-Agent": user_agent}
            )
            for connector in (aiohttp.TCPConnector(socket_factory=rule.open_socket), aiohttp.TCPConnector())
        )

    async def close(self) -> None:
        await self._direct.close()
        await self._proxied.close()

    async def send(self, url: URL, request: Request) -> Reply:
        proxy = self._proxy_for(url)
        if proxy:
            await self._rule.check_url(url)
        session = self._proxied if proxy else self._direct
        method = "GET" if request.body is None else "POST"
        try:
            async with session.request(
                method, url, headers=request.headers, data=request.body, proxy=proxy, allow_redirects=False
            ) as response:
                headers = {name.lower(): value for name, value in response.headers.items()}
                if "cache-control" in headers:  # a list, which may come in several lines
                    headers["cache-control"] = ", ".join(response.headers.getall("cache-control"))
                return Reply(str(url), response.status, headers, await self._body(response))
        except TimeoutError as error:
            trouble: Trouble = "unreachable" if isinstance(error, aiohttp.ConnectionTimeoutError) else "down"
            raise FetchError("the site did not answer in time", remedy=TRY_LATER, trouble=trouble) from error
        except aiohttp.ClientSSLError as error:
            # As behind a hotel's log-in page, which answers for every host.
            cause = f"no secure connection ({error.os_error})"
            raise FetchError(cause, remedy="Check the address.", trouble="unreachable") from error
        except aiohttp.ClientConnectorError as error:
            if isinstance(error.os_error, socket.gaierror):
                remedy = "Check the address and the network."
                raise FetchError("the host was not found", remedy=remedy, trouble="unreachable") from error
            cause = f"cannot connect to {error.host}:{error.port}"
            raise BrokenConnectionError(cause, remedy=TRY_LATER, trouble="unreachable") from error
        except ValueError as error:
            raise FetchError(f"the request cannot be sent ({error})", remedy="Check the config.") from error
        except aiohttp.ClientError as error:
            raise BrokenConnectionError(
                "the reply was cut off or malformed", remedy=TRY_LATER, trouble="down"
            ) from error

    def _proxy_for(self, url: URL) -> str | None:
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        if not proxy or proxy_bypass(url.host_port_subcomponent or ""):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    async def _body(self, response: aiohttp.ClientResponse) -> bytes:
        limit = self._limits.reply_bytes
        body = bytearray()
        if (response.content_length or 0) <= limit:
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > limit:
                    break
            else:
                return bytes(body)
        remedy = "Ask for smaller pages, or download the file and use `frontlist import`."
        raise FetchError(f"the reply is larger than {limit / MEGABYTE:g} MB", remedy=remedy)
