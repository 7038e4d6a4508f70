"""The picture in words, the most needed first, since a crowded table's is cut short."""

from collections.abc import Iterator, Sequence

from games.cards import RANK_NAMES
from games.craps.pack import CARDS, ways_without
from games.craps.shooting import winnings
from games.craps.stakes import matched_stakes, waiting_stakes
from games.craps.table import Table
from games.craps.words import VERDICTS, cards_name, signed, stake_name
from images.canvas import ALT_TEXT_LIMIT
from images.craps.players import shown_seats


def describe(table: Table, names: Sequence[str]) -> str:
    text = "Card Craps."
    for sentence in _closed(table, names) if table.closed else _live(table, names):
        text += f" {sentence}."
        if len(text) > ALT_TEXT_LIMIT:
            break
    return text


def _closed(table: Table, names: Sequence[str]) -> Iterator[str]:
    yield "The table has closed"
    yield ", ".join(f"{names[seat]} {signed(table.net[seat])}" for seat in shown_seats(table))


def _live(table: Table, names: Sequence[str]) -> Iterator[str]:
    yield f"{names[table.shooter]} is the shooter"
    if table.recent:
        last = table.recent[-1]
        yield f"Last throw: {cards_name(last)}, {last.verdict}"
        yield VERDICTS[last.verdict][1].format(names[last.shooter])
    if table.point:
        ways = ways_without(table.gone)
        point, seven = ways.chance_of(table.point), ways.chance_of(7)
        yield f"The point is {table.point}: {point:.1%} on the next throw, against {seven:.1%} for a 7"
    else:
        yield "Next is a come-out: 7 or 11 wins, 2, 3 or 12 loses"
    if table.gone:
        yield "Gone from the pack: " + " ".join(RANK_NAMES[CARDS[card].rank] for card in sorted(table.gone))
    if len(table.recent) > 1:
        yield "Recent throws, newest first: " + ", ".join(str(thrown.total) for thrown in table.recent[::-1])
    if table.results:
        yield "Just paid: " + ", ".join(
            f"{names[seat]} {signed(won)}" for seat, won in winnings(table).items()
        )
    for seat in shown_seats(table):
        bets = [f"{stake_name(stake)} matched" for stake in matched_stakes(table, seat)]
        bets += (f"{stake_name(stake)} waiting" for stake in waiting_stakes(table, seat))
        yield f"{names[seat]}: {', '.join(bets) or 'no bets'}"
