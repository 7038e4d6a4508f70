"""Reading amounts of chips as people type them."""

import re
import unicodedata
from decimal import Decimal

from games.contract import Refusal

LARGEST_AMOUNT = 10**12

_GROUPED = re.compile(r"[0-9]{1,3}([, _'’])[0-9]{3}(\1[0-9]{3})*")
_NUMBER = re.compile(r"([-−+]?) ?([0-9]+(?:\.[0-9]+)?|\.[0-9]+) ?([km]?)")
_MULTIPLIERS = {"": 1, "k": 1_000, "m": 1_000_000}
_EXAMPLES = "Try a whole number such as 50, 1,000 or 2k."


def parse_amount(text: str, whole: int | None = None, *, allow_zero: bool = False) -> int:
    """Read a number of chips. If `whole` is given, `all` and `half` mean that much of it."""
    typed = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    typed = typed.removesuffix("chips").removesuffix("chip").strip()
    if not typed:
        raise Refusal(f"No amount was given. {_EXAMPLES}")
    if whole is not None and typed in ("all", "all in", "all-in", "max", "half"):
        chips = whole // 2 if typed == "half" else whole
        if chips == 0:
            raise Refusal("There are not enough free chips for that: it comes to 0.")
        return chips
    if _GROUPED.fullmatch(typed.lstrip("+-−")):
        typed = re.sub(r"[, _'’]", "", typed)
    found = _NUMBER.fullmatch(typed)
    if found is None:
        raise Refusal(f"That is not a number of chips. {_EXAMPLES}")
    sign, digits, suffix = found.groups()
    if re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", digits) and not suffix:
        raise Refusal(f"{digits} could be a fraction or thousands. Type it without the dot.")
    amount = Decimal(digits) * _MULTIPLIERS[suffix]
    if sign in ("-", "−"):
        raise Refusal("An amount cannot be negative.")
    if amount > LARGEST_AMOUNT:
        raise Refusal(f"That is too many chips: the most is {LARGEST_AMOUNT:,}.")
    if amount != int(amount):
        raise Refusal("Chips cannot be split, so the amount must be a whole number.")
    if amount == 0 and not allow_zero:
        raise Refusal("The amount must be at least 1 chip, not 0.")
    return int(amount)
