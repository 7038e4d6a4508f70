"""What simulated members know about each game: how to open it, and which presses move it on."""

from dataclasses import dataclass, field

from bot.ui.messages.screen import GOLD
from games.registry import GAME_NAMES


@dataclass(frozen=True)
class Plan:
    """A game to play again and again in one channel."""

    command: str
    members: int
    options: dict = field(default_factory=dict)
    computer: str | None = None
    """The level of a computer to add in the lobby."""

    @property
    def game(self):
        return self.command.split()[0]


ONE_OF_EACH = tuple(
    Plan(command, 2) for command in ("cricket challenge", "craps open", "kings start", "roquet start")
)

_BY_STYLE = {1: 5, 2: 1, 3: 20, 4: 1}
_NEVER = (
    *("cricket:auto", "craps:leave", "craps:dismiss", "craps:computer", "kings:review"),
    *("kings:draft:turn", "kings:count"),
)
_WEIGHTS = dict.fromkeys(_NEVER, 0) | {
    "cricket:ask": 0.1,
    "cricket:back": 0.5,
    "cricket:appeal": 1,
    "craps:again": 10,
    "craps:against": 5,
    "craps:offer": 10,
    "craps:offers": 10,
    "craps:other": 4,
    "craps:ready": 10,
    "craps:withdraw": 0.2,
    "kings:play": 1000,
    "kings:place": 100,
    "kings:suggest": 1,
    "kings:draft:clear": 12,
    "kings:ask:swap": 0.3,
    "kings:ask:pass": 0.1,
    "kings:swap": 5,
    "kings:pass": 5,
}
_OPEN_A_PANEL = {"kings:rack", "roquet:hand", "craps:with", "craps:against"}
FOR_ANYBODY = {f"craps:{verb}" for verb in ("with", "against", "again", "offers", "more", "seat", "ready")}
"""Controls on a board that are not only for the member whose clock is running."""
# Refusals that come with a fresh panel. If one is reworded, the soak reports its presses as missing.
_DID_NOTHING = (
    "no second bet",
    "made no bet",
    "no bet to repeat",
    "that press did nothing",
    "Nothing has changed",
)
# These look like refusals, but follow an appeal that was made.
_VERDICTS = ("Not out.", "**Run out!**")
_UNSURE = "Discord did not take"


def weight(control, on_panel):
    """How keen a member is to use a control."""
    area, verb, *args = control["custom_id"].split(":")
    name = f"{area}:{verb}"
    if area not in GAME_NAMES or (on_panel and name in _OPEN_A_PANEL):
        return 0
    tagged = f"{name}:{args[1]}" if len(args) > 1 else name
    if tagged.startswith("kings:draft:tile"):
        return 1
    return _WEIGHTS.get(tagged, _WEIGHTS.get(name, _BY_STYLE[control.get("style", 2)]))


def was_refused(interaction):
    """Whether the member was told that nothing had been done."""
    if not interaction.replies or is_unsure(interaction):
        return False
    # A refused pick is first cleared from its menu, and then explained.
    answers = interaction.replies[: 2 if interaction.data.get("values") else 1]
    return any(map(_is_a_refusal, answers))


def _is_a_refusal(reply):
    golden = reply.content.components[0].get("accent_color") == GOLD
    if reply.message.private and golden and not reply.content.controls:
        return reply.content.text not in _VERDICTS
    return any(words in reply.content.text for words in _DID_NOTHING)


def is_unsure(interaction):
    """Whether the member was told only to look at the board."""
    return bool(interaction.replies) and _UNSURE in interaction.replies[0].content.text
