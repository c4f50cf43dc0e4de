"""Expected failures. Anything else that is raised is a bug."""

from typing import Literal, TypeAlias

Trouble: TypeAlias = Literal["unreachable", "down", "blocked", "gone"]


class FrontlistError(Exception):
    """Says where something failed, why, and what to do about it."""

    def __init__(self, cause: str, *, where: str | None = None, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.where = where
        self.remedy = remedy

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where else ""
        return f"{place}{self.cause.rstrip('.')}. {self.remedy or ''}".rstrip()


class InputError(FrontlistError):
    """The user gave a file, name or option that cannot be used."""


class ConfigError(InputError):
    """A site config is malformed or incomplete."""


class FetchError(FrontlistError):
    """A page could not be had, or must not be asked for."""

    def __init__(
        self,
        cause: str,
        *,
        where: str | None = None,
        remedy: str | None = None,
        status: int | None = None,
        trouble: Trouble | None = None,
    ) -> None:
        super().__init__(cause, where=where, remedy=remedy)
        self.status = status
        self.trouble = trouble  # None: neither the network's nor the site's doing


class ExtractError(FrontlistError):
    """A page arrived, but the rules cannot read it."""
