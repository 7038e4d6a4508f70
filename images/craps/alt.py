"""The picture in words, the most needed first, since a crowded table's is cut short."""

from collections.abc import Iterable, Iterator, Sequence

from games.craps.shooting import winnings
from games.craps.stakes import all_stakes, risked_by_seat
from games.craps.table import Table
from games.craps.words import VERDICTS, cards_name, signed, stake_name, streak
from images.canvas import ALT_TEXT_LIMIT
from images.craps.players import shown_seats


def describe(table: Table, names: Sequence[str]) -> str:
    return _joined(_closed(table, names) if table.closed else _live(table, names))


def describe_in_the_air(table: Table, names: Sequence[str]) -> str:
    """The table as the cards are thrown, with nothing of how they fall."""
    return _joined([f"{names[table.shooter]} is throwing", _next_throw(table), *_players(table, names)])


def _joined(sentences: Iterable[str]) -> str:
    text = "Card Craps."
    for sentence in sentences:
        text += f" {sentence}."
        if len(text) > ALT_TEXT_LIMIT:
            break
    return text


def _closed(table: Table, names: Sequence[str]) -> Iterator[str]:
    yield "The table has closed"
    yield ", ".join(f"{names[seat]} {signed(table.net[seat])}" for seat in shown_seats(table))


def _live(table: Table, names: Sequence[str]) -> Iterator[str]:
    yield f"{names[table.shooter]} is the shooter" + (f", with {streak(table.run)}" if table.run else "")
    if table.recent:
        last = table.recent[-1]
        yield f"Last throw: {cards_name(last)}, {last.verdict}"
        if last.shooter_wins is not None:
            yield VERDICTS[last.verdict][1].format(names[last.shooter])
    yield _next_throw(table)
    yield from _players(table, names)
    if len(table.recent) > 1:
        yield "Recent throws, newest first: " + ", ".join(str(thrown.total) for thrown in table.recent[::-1])


def _next_throw(table: Table) -> str:
    if table.point:
        return f"The point is {table.point}: it wins, and 7 loses"
    return "Next is a come-out: 7 or 11 wins, 2, 3 or 12 loses"


def _players(table: Table, names: Sequence[str]) -> Iterator[str]:
    stakes, won = all_stakes(table), winnings(table)
    returned = risked_by_seat(table.returned)
    for seat in shown_seats(table):
        facts = [f"{'won' if won[seat] > 0 else 'lost'} {abs(won[seat]):,}"] if won[seat] else []
        facts += (
            f"{stake_name(stake)} {'matched' if matched else 'waiting'}"
            for stake, matched in stakes.get(seat, ())
        )
        facts += [f"{returned[seat]:,} came back"] if returned[seat] else []
        facts += [f"{signed(table.net[seat])} tonight"] if table.net[seat] else []
        yield f"{names[seat]}: {', '.join(facts) or 'no bets'}"
