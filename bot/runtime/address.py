"""The address of a PostgreSQL database, which keeps its password out of anything that is printed."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

_SCHEME = re.compile(r"(\w\w[\w+]*)://")
_PASSWORD_OPTION = re.compile(r"(?<=[?&])password=([^&]*)&?")


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    """It has no password, so that libpq cannot quote one in an error."""
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.url.partition("?")[0]


def address_in(typed: str) -> Address | None:
    """Return None for a path. It raises `ValueError` for the address of anything but PostgreSQL."""
    if (scheme := _SCHEME.match(typed)) is None:
        return None
    if not scheme[1].lower().startswith("postgres"):
        raise ValueError("it is an address, and the only kind that Parlour takes starts with postgresql://")
    rest, password = typed[scheme.end() :], None
    if option := _PASSWORD_OPTION.search(rest):
        rest, password = _PASSWORD_OPTION.sub("", rest).rstrip("?&"), option[1]
    # People paste passwords with @, / and ? in them as they are, so the host begins at the last @.
    who, at, where = rest.rpartition("@")
    user, _, secret = who.partition(":")
    return Address(f"postgresql://{user}{at}{where}", unquote(secret or password or "") or None)
