"""Choosing a bet and an amount, in private, and the receipt for it."""

from functools import partial

from msgspec.structs import replace

from bot.host.economy.amounts import parse_amount
from bot.host.economy.bank import ShortOfChips
from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.craps import commentary
from bot.ui.games.craps.controls import MOST_CHOICES
from bot.ui.games.craps.panel import put_away
from bot.ui.games.craps.sides import Side
from bot.ui.handling.press import Press
from bot.ui.messages.screen import GOLD, Block, Button, Choice, Menu, Screen
from bot.ui.messages.text import seat_labels
from games.contract import Refusal
from games.craps.actions import moment_of
from games.craps.pack import ways_without
from games.craps.stakes import (
    Stake,
    check_open,
    least_to_risk,
    most_to_risk,
    open_wagers,
    opposite_offers,
    stake_for,
    waiting_stakes,
    within_minimum,
)
from games.craps.table import Player, Slip, View
from games.craps.wagers import CENTRE, CRAPS, NATURALS
from games.craps.words import stake_name
from games.words import count
from images.craps.chances import draw_chances

_LADDER = (1, 2, 5, *(step * 10**power for power in range(8) for step in (10, 25, 50)))
_AMOUNT_BUTTONS = 5


def more_bets(scene: Scene[View]) -> Screen:
    table = scene.view.table
    ways = ways_without(table.gone)
    totals = ((table.point,), (7,)) if table.point else (NATURALS, CRAPS)
    wins, loses = (sum(map(ways.chance_of, each)) for each in totals)
    text = (
        f"**More bets.** On the next throw the shooter has a {wins:.1%} chance to win, {loses:.1%} to lose."
    )
    text += "" if table.point else "\n-# Point, come and off-number bets open once a point is set."
    blocks: list[Block] = [partial(draw_chances, table.gone, table.point), text]
    for right, placeholder in ((True, "Bet on…"), (False, "Bet against…")):
        sides = [
            Side(wager, right)
            for wager in open_wagers(table)
            if least_to_risk(table, wager, right) <= table.options.maximum
        ]
        choices = [Choice(side.name.capitalize(), side.code, side.hint) for side in sides]
        blocks.append(Menu(game_control(scene, "pick", int(right)), placeholder, choices))
    return Screen(blocks, GOLD)


def amounts(scene: Scene[View], side: Side, free: int) -> Screen:
    """A few amounts that the member can afford and the table allows, and what a new kind of bet means."""
    table, seat, (wager, right, take) = scene.view.table, scene.seat, side
    check_open(table, seat, wager, right)
    unit = wager.risk(right)
    waiting = unit * sum(offer.units for offer in opposite_offers(table, seat, wager, right))
    if take and not waiting:
        raise Refusal("That offer is your own, or is no longer waiting. Your own bets are under **My seat**.")
    least = least_to_risk(table, wager, right)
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
    is_new, doubled = _is_new(scene, side), wager.hold(right) != unit
    lines = [
        "**Back yourself**" if wager == CENTRE and right else f"**Bet {side.name}**",
        side.meaning if is_new else "",
        f"{side.odds}{', and twice your bet is held' if doubled and not is_new else ''}.",
        f"-# You have {count(free, 'chip')} free.",
        "-# Nobody has offered the other side yet." if table.computer is None and not waiting else "",
    ]
    other = Button("Other amount…", game_control(scene, "other", moment, side.code))
    presets = [button(f"{chips:,}", chips, take) for chips in ladder]
    return Screen(["\n".join(filter(None, lines)), presets, [*matching, other]], GOLD)


def offers(scene: Scene[View], free: int) -> Screen:
    """Other people's offers. A lone one goes straight to its amounts."""
    table = scene.view.table
    others = replace(table, offers=tuple(offer for offer in table.offers if offer.seat != scene.seat))
    stakes = sorted(waiting_stakes(others), key=lambda stake: stake.wager != CENTRE)
    if not stakes:
        own = "Those chips are your own. **My seat** can withdraw them."
        raise Refusal(own if table.offers else "Nothing is waiting for a taker now.")
    sides = [Side(stake.wager, not stake.right, take=True) for stake in stakes]
    if len(stakes) == 1:
        return amounts(scene, sides[0], free)
    choices, who = [], seat_labels(scene.players, short=True)
    for stake, side in zip(stakes[:MOST_CHOICES], sides, strict=False):
        makers = {o.seat for o in others.offers if (o.wager, o.right) == (stake.wager, stake.right)}
        owner = f"{who[makers.pop()]}'s" if len(makers) == 1 else f"{len(makers)} players'"
        terms = f"Risk {stake.to_win:,} to win {stake.risked:,}"
        choices.append(Choice(f"{owner} {stake_name(stake)}", side.code, terms))
    menu = Menu(game_control(scene, "offer"), f"{len(stakes)} open offers", choices)
    return Screen(["**Take the other side** of an offer.", menu], GOLD)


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
    """The board confirms a bet. Only a typed command, or an amount that had to change, gets a reply."""
    ctx = press.ctx
    typed = ctx.interaction.message is None
    bet, explain = side.bet(chips), False
    if typed or press.verb != "bet":
        # The amount buttons are within the limits already, and are spared this look at the table.
        before = await press.scene()
        explain = typed and _is_new(before, side)
        if moment == moment_of(before.view.table, before.seat, bet):
            bet = within_minimum(before.view.table, before.seat, bet)
    try:
        scene = await press.act(bet, moment)
    except ShortOfChips as short:
        if side.wager.hold(side.right) == side.wager.risk(side.right):
            raise
        raise Refusal(f"{short} Twice this bet is held, in case of a double hardway.") from None
    player = scene.view.table.player(scene.seat)
    assert player and player.slip
    changed = Stake(side.wager, side.right, player.slip.units).risked != chips
    if typed or (ctx.from_panel and changed):
        await ctx.panel(_receipt(scene, player, side, chips) + (f"\n{side.meaning}" if explain else ""))
    elif ctx.from_panel:
        await put_away(ctx, "Your bet is on the board.")


def _is_new(scene: Scene[View], side: Side) -> bool:
    player = scene.view.table.player(scene.seat)
    return player is None or side.wager.family not in player.tried


def _receipt(scene: Scene[View], player: Player, side: Side, asked: int) -> str:
    """It says nothing of how the cards fell, since this bet may have set off a throw that is still moving."""
    assert player.slip
    table, stake = scene.view.table, Stake(side.wager, side.right, player.slip.units)
    held = f", with **{stake.held:,}** held" if stake.held != stake.risked else ""
    text = f"You risk **{stake.risked:,}** {side.name} to win **{stake.to_win:,}**{held}."
    if asked - stake.risked >= side.wager.risk(side.right):
        text += f" It is cut from {asked:,}, since that is all that was left to take."
    elif asked != stake.risked:
        text += f" It is rounded down from {asked:,} to fit the odds."
    if player.declined and player.declined.wager == side.wager:
        part = "the rest" if player.slip.matched else "it"
        text += f" The computer declined {part}: {commentary.DECLINES[player.declined.reason]}."
    thrown = player.slip.throw < table.throws
    if not thrown and any(offer.id == player.slip.offer for offer in table.unconsidered):
        return text
    return f"{text} {_standing(player.slip, side, thrown)}"


def _standing(slip: Slip, side: Side, thrown: bool) -> str:
    if slip.matched == slip.units:
        return "✅ **Matched.**"
    unit = side.wager.risk(side.right)
    matched, rest = slip.matched * unit, (slip.units - slip.matched) * unit
    start = f"✅ **{matched:,} matched.** " if matched else ""
    if thrown:
        untaken = f"the other {rest:,}" if matched else "it"
        return f"{start}Nobody took {untaken} before the throw, so you have it back."
    return f"{start}⏳ **{rest:,} waiting** for a taker."


def _ladder(unit: int, least: int, most: int, means: int) -> list[int]:
    """Round amounts in whole units, kept well within the member's means unless that leaves too few."""
    steps = {chips // unit * unit for chips in _LADDER} | {-(-least // unit) * unit}
    allowed = sorted(chips for chips in steps if least <= chips <= most)
    modest = [chips for chips in allowed if chips <= means * 0.3]
    return modest[-_AMOUNT_BUTTONS:] if len(modest) >= _AMOUNT_BUTTONS else allowed[:_AMOUNT_BUTTONS]
