"""Sites and their runs, as the web service and the Python names give them."""

from collections.abc import Mapping
from typing import Any

from mediator.crawl.health import SiteHealth
from mediator.store.runs import Run


def site_to_json(status: SiteHealth, listing_counts: Mapping[str, int]) -> dict[str, Any]:
    return {
        "id": status.site.id,
        "name": status.site.name,
        "enabled": status.enabled,
        "state": status.state,
        "error": status.error,
        "listings": listing_counts.get(status.site.id, 0),
        "crawling": status.crawling,
        "next_crawl": status.next_crawl and status.next_crawl.isoformat(timespec="seconds"),
        "last_run": status.last_run and run_to_json(status.last_run),
        "last_success": status.last_success and run_to_json(status.last_success),
    }


def run_to_json(run: Run) -> dict[str, Any]:
    return {
        "site": run.site,
        "started": run.started.isoformat(timespec="milliseconds"),
        "finished": run.finished.isoformat(timespec="milliseconds"),
        "found": run.found,
        "added": run.added,
        "changed": run.changed,
        "error": run.error,
        "warnings": list(run.warnings),
        "warning_count": run.warning_count,
    }
