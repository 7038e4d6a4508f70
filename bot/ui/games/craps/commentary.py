"""What has just happened at the table, and what to press next."""

from collections.abc import Iterator, Sequence

from bot.host.scene import Scene
from bot.ui.messages.text import countdown, names
from games.cards import RANK_NAMES
from games.craps.pack import CARDS
from games.craps.rules import BETTING_TIMER
from games.craps.shooting import winnings
from games.craps.table import Reason, Table, View
from games.craps.words import VERDICTS, signed, wager_name
from games.words import count, listed

DECLINES: dict[Reason, str] = {
    "edge": "the cards left made it too good a bet",
    "cap": "more would have passed the limit on what one member may win from it in a day",
}
_MOST_DECLINES = 2


def fitted(items: Sequence[str], characters: int, separator: str = ", ") -> str:
    """As many items as fit, and a count of the rest."""
    for shown, item in enumerate(items):
        characters -= len(item) + len(separator)
        if characters < 0 and shown:
            return separator.join([*items[:shown], f"and {len(items) - shown:,} more"])
    return separator.join(items)


def story(table: Table, who: Sequence[str]) -> str:
    if table.closed:
        seats = sorted(range(len(table.net)), key=lambda seat: -table.net[seat])
        lines = [f"- {who[seat]} {_won_or_lost(table.net[seat])}" for seat in seats]
        return "**The table has closed,** with every bet settled.\n" + fitted(lines, 2000, "\n")
    if not table.recent:
        return ""
    paid = [f"{who[seat]} **{signed(chips)}**" for seat, chips in winnings(table).most_common() if chips]
    return last_throw(table, who) + (f"\n💰 {fitted(paid, 500, ' · ')}" if paid else "")


def last_throw(table: Table, who: Sequence[str]) -> str:
    last = table.recent[-1]
    # Discord turns suit signs into emoji, and the black ones vanish on a dark screen.
    ranks = " + ".join(RANK_NAMES[CARDS[letter].rank] for letter in last.cards)
    thrown = f"{who[last.shooter]} threw **{ranks} = {last.total}**."
    if last.shooter_wins is None:
        return thrown + (" That sets the point." if last.verdict == "point set" else "")
    headline, meaning = VERDICTS[last.verdict]
    return f"{thrown} **{headline}** {meaning.format(who[last.shooter])}."


def board_text(scene: Scene[View]) -> str:
    table, who = scene.view.table, names(scene)
    lines = [story(table, who), *list(_declines(table, who))[:_MOST_DECLINES], *_prompt(scene, who)]
    return "\n".join(filter(None, [*lines, _pack_news(table, who)]))


def coming_throw(scene: Scene[View], who: Sequence[str]) -> str:
    """The countdown, if a throw is on its way."""
    table, due = scene.view.table, scene.due("timer", BETTING_TIMER)
    if due is None or not table.throw_is_coming:
        return ""
    shooter = who[table.shooter]
    everybody_passed = set(table.passers).issuperset(table.from_shooters_left)
    thrower = f"The bot throws for {shooter}" if table.deserted or everybody_passed else f"{shooter} throws"
    waited_for = [who[seat] for seat in table.unready]
    if not waited_for:
        return f"⏳ {thrower} {countdown(due)}."
    others = listed(waited_for) if len(waited_for) <= 3 else f"{len(waited_for)} more players"
    verbs = "bets or presses" if len(waited_for) == 1 else "bet or press"
    return f"⏳ {thrower} {countdown(due)}, or once {others} {verbs} **Ready**."


def _prompt(scene: Scene[View], who: Sequence[str]) -> Iterator[str]:
    table = scene.view.table
    shooter = who[table.shooter]
    if not table.can_throw:
        yield f"**{shooter}** has the cards. To join in, press **Bet with shooter** or **Bet against**."
        yield f"On your own, {shooter}? Press **Add computer**."
        return
    if table.point:
        yield f"**{shooter}** needs **{table.point}** before a 7."
    else:
        yield f"**{shooter}** has the cards: 7 or 11 wins, 2, 3 or 12 loses, and anything else is the point."
    yield coming_throw(scene, who) or f"Anybody may bet. {shooter}, press **Throw** when you like."


def _declines(table: Table, who: Sequence[str]) -> Iterator[str]:
    for player in table.players:
        if (declined := player.declined) and declined.throw >= table.throws - 1:
            offer = f"{who[player.seat]}'s offer ({wager_name(declined.wager)})"
            part = "the rest of " if player.slip and player.slip.matched else ""
            yield f"🤖 The computer declined {part}{offer}: {DECLINES[declined.reason]}."


def _pack_news(table: Table, who: Sequence[str]) -> str:
    news = {
        "asked": ["The other pack comes in before the next come-out."],
        "made": [f"The {'blue' if table.second_pack else 'red'} pack has come in."],
        None: [],
    }[table.pack_change]
    news += (f"{who[seat]} cut the pack." for seat in table.cutters[-1:])
    return f"-# {' '.join(news)}" if news else ""


def _won_or_lost(chips: int) -> str:
    return f"{'won' if chips > 0 else 'lost'} **{count(abs(chips), 'chip')}**" if chips else "broke even"
