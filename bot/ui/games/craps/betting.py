"""Choosing a bet and an amount, in private, and the receipt for it."""

from bot.host.economy.amounts import parse_amount
from bot.host.economy.bank import ShortOfChips
from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.craps import commentary
from bot.ui.games.craps.panel import seat_panel
from bot.ui.games.craps.sides import Side
from bot.ui.handling.press import Press
from bot.ui.messages.screen import GOLD, Block, Button, Choice, Menu, Screen
from bot.ui.messages.text import names
from games.contract import Refusal
from games.craps.actions import moment_of
from games.craps.stakes import Stake, check_open, most_to_risk, open_wagers, opposite_offers, stake_for
from games.craps.table import Slip, View
from games.craps.wagers import CENTRE
from games.words import count

_LADDER = (1, 2, 5, *(step * 10**power for power in range(8) for step in (10, 25, 50)))
_AMOUNT_BUTTONS = 5


def more_bets(scene: Scene[View]) -> Screen:
    table = scene.view.table
    text = (
        "### More bets\nBack something to happen, or bet against it. Long shots pay more, "
        "and a bet counts once somebody takes the other side."
    )
    text += "" if table.point else "\n-# Point, come and off-number bets open once a point is set."
    blocks: list[Block] = [text]
    for right, placeholder in ((True, "Bet on…"), (False, "Bet against…")):
        sides = [Side(wager, right) for wager in open_wagers(table)]
        choices = [Choice(side.name.capitalize(), side.code, side.hint) for side in sides]
        blocks.append(Menu(game_control(scene, "pick", int(right)), placeholder, choices))
    return Screen(blocks, GOLD)


def amounts(scene: Scene[View], side: Side, free: int) -> Screen:
    """What a bet means, and a few amounts that the member can afford and the table allows."""
    table, seat, (wager, right, take) = scene.view.table, scene.seat, side
    check_open(table, seat, wager, right)
    unit = wager.risk(right)
    waiting = unit * sum(offer.units for offer in opposite_offers(table, seat, wager, right))
    if take and not waiting:
        raise Refusal("That offer is your own, or is no longer waiting. Your own bets are under **My seat**.")
    least = -(-table.options.minimum // unit) * unit
    least = min(least, waiting or least)
    if free < (needed := least // unit * wager.hold(right)):
        raise Refusal(f"{ShortOfChips(needed, free)} `/chips daily` gives you more each day.")
    stake_for(table, seat, side._replace(take=take or least == waiting).bet(least))
    most = most_to_risk(table, seat, wager, right, free) // unit * unit
    moment = moment_of(table, seat, side.bet(0))

    def button(label: str, chips: int, taking: bool) -> Button:
        control = game_control(scene, "bet", moment, side._replace(take=taking).code, chips)
        return Button(label, control, "success" if taking and chips == min(waiting, most) else "primary")

    ladder = _ladder(unit, table.options.minimum, min(most, waiting) - 1 if take else most, most)
    matching = [button(f"Match {min(waiting, most):,}", min(waiting, most), True)] if waiting else []
    lines = [
        "### Back yourself with a centre bet" if wager == CENTRE and right else f"### Bet {side.name}",
        side.meaning,
        f"{side.odds}. You have **{count(free, 'chip')}** free. How many will you risk?",
        f"-# Up to {waiting:,} would be matched at once." if waiting else "",
    ]
    other = Button("Other amount…", game_control(scene, "other", moment, side.code))
    presets = [button(f"{chips:,}", chips, take) for chips in ladder]
    return Screen(["\n".join(filter(None, lines)), presets, [*matching, other]], GOLD)


def read_amount(scene: Scene[View], side: Side, typed: str, free: int) -> int:
    """Read a typed bet. `all` and `half` are cut to what can be held, within the table maximum."""
    table, seat, (wager, right, _) = scene.view.table, scene.seat, side
    chips = parse_amount(typed, free)
    try:
        return parse_amount(typed)
    except Refusal:
        # Only a share of the member's chips needs them in order to be read.
        check_open(table, seat, wager, right)
        if chips < wager.hold(right):
            raise ShortOfChips(wager.hold(right), free) from None
        return max(most_to_risk(table, seat, wager, right, chips), 1)


async def place(press: Press[View], side: Side, chips: int, moment: str) -> None:
    try:
        scene = await press.act(side.bet(chips), moment)
    except ShortOfChips as short:
        if side.wager.hold(side.right) == side.wager.risk(side.right):
            raise
        raise Refusal(f"{short} Twice this bet is held, in case of a double hardway.") from None
    await press.ctx.panel(seat_panel(scene, await press.free_chips(), _receipt(scene, side, chips)))


def _receipt(scene: Scene[View], side: Side, asked: int) -> str:
    table = scene.view.table
    player = table.player(scene.seat)
    assert player and player.slip
    stake = Stake(side.wager, side.right, player.slip.units)
    rounded = 0 < asked - stake.risked < side.wager.risk(side.right)
    lines = [
        f"### Your bet: {stake.risked:,} {side.name}",
        f"You risk **{stake.risked:,}** to win **{stake.to_win:,}**, with **{stake.held:,}** held."
        + (f" It is rounded down from {asked:,} to fit the odds." if rounded else ""),
        _standing(player.slip, side, thrown=player.slip.throw < table.throws),
    ]
    if player.declined and player.declined.wager == side.wager:
        part = "the rest" if player.slip.matched else "it"
        lines.append(f"🤖 The computer declined {part}: {commentary.DECLINES[player.declined.reason]}.")
    lines.append(f"\n{side.meaning}")
    if player.slip.throw < table.throws:
        lines.append(f"\nEverybody was ready. {commentary.story(table, names(scene))}")
    return "\n".join(lines)


def _standing(slip: Slip, side: Side, thrown: bool) -> str:
    if slip.matched == slip.units:
        return "✅ **Matched.**"
    unit = side.wager.risk(side.right)
    matched, rest = slip.matched * unit, (slip.units - slip.matched) * unit
    start = f"✅ **{matched:,} matched.** " if matched else ""
    if thrown:
        untaken = f"the other {rest:,}" if matched else "it"
        return f"{start}Nobody took {untaken} before the throw, so you have it back."
    return f"{start}⏳ **{rest:,} waiting** for a taker. If there is none by the throw, you get it back."


def _ladder(unit: int, least: int, most: int, means: int) -> list[int]:
    """Round amounts in whole units, kept well within the member's means unless that leaves too few."""
    steps = {chips // unit * unit for chips in _LADDER} | {-(-least // unit) * unit}
    allowed = sorted(chips for chips in steps if least <= chips <= most)
    modest = [chips for chips in allowed if chips <= means * 0.3]
    return modest[-_AMOUNT_BUTTONS:] if len(modest) >= _AMOUNT_BUTTONS else allowed[:_AMOUNT_BUTTONS]
