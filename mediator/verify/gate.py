"""Which of a run's pages may be stored, and when."""

from dataclasses import dataclass, field, replace

from mediator.verify.findings import Finding
from mediator.verify.pages import Verdict, unexcused
from wrappers.wrapper import Harvest

_PAGES_AWAITING_PROOF = 3


@dataclass(frozen=True, slots=True)
class Suspect:
    harvest: Harvest
    findings: tuple[Finding, ...]


@dataclass
class Gate:
    """A page of nothing but new books cannot show a swap, so it waits a little for a page with known ones.

    Once a page has failed, the rules are in doubt, and every page with anything new on it is held too.
    """

    held: list[Suspect] = field(default_factory=list)
    confirmed: bool = False
    _waiting: list[Suspect] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return list(dict.fromkeys(finding for suspect in self.held for finding in suspect.findings))

    def admit(self, harvest: Harvest, verdict: Verdict) -> list[Harvest]:
        """The pages that may be stored now."""
        suspect = Suspect(harvest, verdict.findings)
        is_news = not all(entry.is_unchanged for entry in harvest.entries)
        if any(finding.absent is None for finding in verdict.findings) or (self.held and (is_news or verdict.findings)):
            self.held += [*self._waiting, suspect]
            self._waiting = []
            return []
        if not verdict.confirmed:
            self._waiting.append(suspect)
            is_proved = self.confirmed and not any(waiting.findings for waiting in self._waiting)
            return self.close() if is_proved or len(self._waiting) > _PAGES_AWAITING_PROOF else []
        self.confirmed = True
        self._waiting = [replace(page, findings=unexcused(page.findings, verdict.filled)) for page in self._waiting]
        return [*self.close(), harvest]

    def close(self) -> list[Harvest]:
        """Settles the pages that wait."""
        waiting, self._waiting = self._waiting, []
        if any(suspect.findings for suspect in waiting):
            self.held += waiting
            return []
        return [suspect.harvest for suspect in waiting]
