"""The process in which a server has its crawling and indexing done: `python -m mediator.crawl.worker HOME [SITE...]`.

Without sites, it mends the index and sends the digests that are due.
"""

import asyncio
import os
import sys
import threading
from pathlib import Path

from mediator.catalogue import Catalogue
from wrappers.errors import FrontlistError


def _exit_with_server() -> None:
    """The server holds our standard input open. Stopping at any moment is safe, as every write is atomic."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(home: str, *sites: str) -> None:
    threading.Thread(target=_exit_with_server, daemon=True).start()
    try:
        with Catalogue(Path(home)) as catalogue:
            if sites:
                asyncio.run(catalogue.crawl([site for site in catalogue.due_sites() if site.id in sites]))
            else:
                catalogue.do_chores()
    except (FrontlistError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
