"""Where a form or a link may send the visitor afterwards."""

import re

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")  # with //, /\ or a tab after the slash, a browser would leave this site


def way_back(given: object, default: str) -> str:
    """Only to a page of ours."""
    return given if isinstance(given, str) and _OWN_PAGE.fullmatch(given) else default
