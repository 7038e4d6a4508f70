"""What has just happened in a match, and what to press next. Nothing here hints at a run-out."""

from collections.abc import Sequence

from games.cricket import words
from games.cricket.grid import GRID_SIZE
from games.cricket.state import Layout, Match
from games.cricket.view import View
from games.words import count, listed


def story(match: Match, names: Sequence[str]) -> str:
    if match.result is not None:
        totals = " · ".join(
            f"{name} {runs}" for seat, name in enumerate(names) if (runs := words.scores(match, seat))
        )
        return f"🏆 **{words.situation(match, names)}.**\n{totals}".strip()
    if match.last_dealer is None:
        return _opening(match, names)
    lines = []
    for seat in (1 - match.last_dealer, match.last_dealer):
        layout = match.layouts[seat]
        in_progress = match.in_turn and seat == match.mover
        if layout is not None and not in_progress and (seat == match.last_dealer or _is_news(match, layout)):
            lines.append(_turn(layout, names[seat]))
        if layout is not None and layout.appeals and _is_news(match, layout):
            lines.append(_appeals(layout, names[1 - seat]))
    return "\n".join([*lines, *_change_of_innings(match, names)])


def prompt(view: View, names: Sequence[str]) -> str:
    match = view.match
    lines = [_mover_prompt(view, f"**{names[match.mover]}**")]
    if (
        match.phase == "play"
        and match.appeal_is_open
        and match.claims_left
        and not _is_automatic(match, match.bowler)
    ):
        lines.append(
            f"-# {names[match.bowler]}: if the batter's grid ever showed three of a rank in "
            "a line, call Howzat! "
            f"before you deal. {count(match.claims_left, 'wrong call')} left."
        )
    if auto := [name for name, on in zip(names, match.auto, strict=True) if on]:
        lines.append(f"-# Auto-play is on for {listed(auto)}. Press it again to take over.")
    return "\n".join(lines)


def _mover_prompt(view: View, mover: str) -> str:
    match = view.match
    if match.phase == "call":
        return f"{mover}, call the toss."
    if match.phase == "elect":
        return f"{mover}, will you bat or bowl first?"
    if match.phase == "last appeal":
        return (
            f"The winning run is in. {mover}, call **Howzat!** if you saw three of a rank in a line, "
            "or **Concede**."
        )
    if _is_automatic(match, match.mover):
        return f"{mover} is about to {'bat' if match.mover == match.batter else 'bowl'}."
    if not match.in_turn:
        aim = (
            "to bat: every card is a run"
            if match.mover == match.batter
            else "to bowl: every 21st card is a wicket"
        )
        return f"{mover} {aim}. **Play out turn** does it all; **Deal** lets you choose."
    if view.showing is not None:
        return f"{mover}, you drew the **{view.showing.spoken}**. Press the card that it should cover."
    if not match.layout.choices:
        return f"{mover}, there is nothing more to cover yet. Press **Deal**."
    otherwise = "end your turn" if len(match.layout.piles) == GRID_SIZE else "deal on"
    return f"{mover}, pick a combination to cover with new cards, or **Decline** to {otherwise}."


def _opening(match: Match, names: Sequence[str]) -> str:
    toss = match.toss
    if toss is None:
        return ""
    how = f"It is {toss.coin}." if toss.coin else f"The {toss.cards[toss.winner].spoken} is higher."
    if not match.innings:
        return f"{how} {names[toss.winner]} wins the toss."
    choice = "bat" if match.innings[0].batter == toss.winner else "bowl"
    return "\n".join(
        [f"{how} {names[toss.winner]} won the toss and chose to {choice}.", *_change_of_innings(match, names)]
    )


def _turn(layout: Layout, name: str) -> str:
    cards, wickets = count(layout.played, "card"), count(layout.wickets, "wicket")
    if layout.batting:
        lost = f" and lost **{wickets}**" if layout.wickets else ""
        return f"{name} made **{count(layout.runs, 'run')}** from {cards}{lost}."
    extras = f", giving away {count(layout.runs, 'extra')}" if layout.runs else ""
    return f"{name} bowled {cards} for {f'**{wickets}**' if layout.wickets else 'no wicket'}{extras}."


def _appeals(layout: Layout, bowler: str) -> str:
    verdicts = " ".join("**Run out!**" if upheld else "Not out." for upheld in layout.appeals)
    return f"“Howzat!” cried {bowler}. {verdicts}"


def _change_of_innings(match: Match, names: Sequence[str]) -> list[str]:
    if len(match.innings) < 2 or match.innings[-1].turns > 1:
        return []
    closed = match.innings[-2]
    how = "declared on" if closed.declared else "is all out for"
    return [f"🔁 **{names[closed.batter]} {how} {closed.runs}.** Now {names[match.batter]} bats."]


def _is_news(match: Match, layout: Layout) -> bool:
    """Whether a turn is still worth telling: it is from this innings, or this one has barely begun."""
    return layout.innings == len(match.innings) or match.innings[-1].turns <= 1


def _is_automatic(match: Match, seat: int) -> bool:
    return match.auto[seat] or match.computers[seat]
