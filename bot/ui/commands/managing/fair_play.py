"""`/parlour inspect`, `void`, `wipe`, `bar`, `unbar` and `log`."""

from collections.abc import Collection, Mapping, Sequence

import discord
from discord import app_commands

from bot.host import long_jobs, manager_log
from bot.host.club import skill
from bot.host.fair_play import barring, confirming, inspecting, voiding, wiping
from bot.host.fair_play.voiding import Refund
from bot.host.powers import require_manager
from bot.host.unit_of_work import DAY
from bot.store.engine.errors import StorageError
from bot.store.models import Person, Question
from bot.ui.commands.managing import previews, report
from bot.ui.commands.managing.group import commands
from bot.ui.commands.managing.questions import ask
from bot.ui.commands.managing.settings import show_changed
from bot.ui.handling.context import Context, context
from bot.ui.handling.durations import is_endless, read_seconds
from bot.ui.handling.failures import storage_trouble
from bot.ui.handling.slash import REASON_HELP, Reason
from bot.ui.handling.starting import human
from bot.ui.messages.fitting import lines
from bot.ui.messages.paging import pager
from bot.ui.messages.screen import GREY, Screen, UnknownControl
from bot.ui.messages.text import log_line, plain
from games.contract import Refusal
from games.language import tr
from games.words import duration_in_words

_MEMBER_HELP = "For somebody who has left, paste their user id"
_LONGEST_BAR_DAYS = 3650
_LINES_A_PAGE = 5


@commands.command(description="Where a member's chips and ratings came from")
@app_commands.describe(member=_MEMBER_HELP)
async def inspect(interaction: discord.Interaction, member: discord.User) -> None:
    ctx, person = _about(interaction, member, None)
    found = await ctx.host.read_long(inspecting.Inspection, ctx.caller, person.id)
    await long_jobs.read_through(ctx.host, *found.steps)
    await ctx.tell(Screen([report.told(person, found)], GREY))


@commands.command(description="Make a finished game or tournament count for nothing, and send its chips back")
@app_commands.describe(
    game="Its number, from its board, /game history or /parlour inspect", reason=REASON_HELP
)
async def void(
    interaction: discord.Interaction, game: app_commands.Range[int, 1], reason: Reason | None = None
) -> None:
    ctx = context(interaction)
    ctx.give_reason(reason)
    await _ask_to_void(ctx, game)


@commands.command(description="Undo all of a member's results, gifts and pots, and take them off every list")
@app_commands.describe(member=_MEMBER_HELP, reason=REASON_HELP)
async def wipe(interaction: discord.Interaction, member: discord.User, reason: Reason | None = None) -> None:
    ctx, person = _about(interaction, member, reason)
    await _ask_to_wipe(ctx, person)


@commands.command(description="Stop a member from playing or receiving chips")
@app_commands.rename(length="for")
@app_commands.describe(
    member=_MEMBER_HELP, length="Such as 12h, 7d or 2w (default: until it is lifted)", reason=REASON_HELP
)
async def bar(
    interaction: discord.Interaction,
    member: discord.User,
    length: str | None = None,
    reason: Reason | None = None,
) -> None:
    ctx, person = _about(interaction, member, reason)
    seconds, until = _seconds(length), await ctx.host.read(barring.check_barrable, ctx.caller, person)
    settlement = await ctx.host.read(barring.plan, ctx.caller, person.id, "bar")
    told = previews.bar(person, seconds, until, settlement)
    await ask(ctx, Question("bar", member=person, number=seconds), told, tr("Bar them"))


@commands.command(description="Lift a member's bar")
@app_commands.describe(member=_MEMBER_HELP, reason=REASON_HELP)
async def unbar(interaction: discord.Interaction, member: discord.User, reason: Reason | None = None) -> None:
    ctx, person = _about(interaction, member, reason)
    await ctx.host.read(barring.check_barred, ctx.caller, person)
    told = tr(
        "Lift the bar on **{name}**? They can then play and receive chips again.", name=plain(person.name)
    )
    await ask(ctx, Question("unbar", member=person), told, tr("Lift it"))


@commands.command(description="What this server's managers and moderators have done")
async def log(interaction: discord.Interaction) -> None:
    await _show_log(context(interaction), 0)


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    if verb not in ("log", "confirm"):
        raise UnknownControl
    await (_show_log if verb == "log" else _confirm)(ctx, int(args[0]))


def _about(
    interaction: discord.Interaction, member: discord.User, reason: str | None
) -> tuple[Context, Person]:
    ctx = context(interaction)
    require_manager(ctx.caller)
    ctx.give_reason(reason)
    return ctx, human(member)


def _seconds(typed: str | None) -> int:
    if typed is None or is_endless(typed):
        return 0
    seconds = read_seconds(typed)
    if not 60 <= seconds <= _LONGEST_BAR_DAYS * DAY:
        raise Refusal(
            tr(
                "A bar can last from 1 minute to {most:,} days. Leave `for` out for no end.",
                most=_LONGEST_BAR_DAYS,
            )
        )
    return seconds


async def _ask_to_void(ctx: Context, game_id: int, news: str = "") -> None:
    plan = await ctx.host.read_long(voiding.plan, ctx.caller, game_id)
    games = (
        {plan.pot.game: plan.game_ids}
        if isinstance(plan, voiding.PotVoidPlan)
        else {plan.game: [game_id]}
        if plan.is_rated
        else {}
    )
    effects = await _effects(ctx, plan.refunds, games)
    question = Question("void", number=game_id, shown=confirming.as_shown(plan.refunds))
    await ask(ctx, question, lines(news, previews.void(plan, effects)), tr("Void it"))


async def _ask_to_wipe(ctx: Context, person: Person, news: str = "") -> None:
    plan, refunds = await _plan_wipe(ctx, person)
    settlement = await ctx.host.read(barring.plan, ctx.caller, person.id, "wipe")
    effects = await _effects(ctx, refunds, plan.games, plan.gifts)
    question = Question("wipe", member=person, shown=confirming.as_shown(refunds))
    await ask(ctx, question, lines(news, previews.wipe(person, plan, settlement, effects)), tr("Wipe them"))


async def _plan_wipe(ctx: Context, person: Person) -> tuple[wiping.WipePlan, list[Refund]]:
    await ctx.host.read(wiping.check_wipeable, ctx.caller, person.id)
    plan = wiping.WipePlan(ctx.caller.guild_id, person.id)
    await long_jobs.read_through(ctx.host, plan.read_games, plan.read_gifts, plan.read_features)
    free = await long_jobs.read_each(ctx.host, voiding.free_chips, plan.guild_id, plan.won)
    with_stakes = ((owner_id, chips + plan.released[owner_id]) for owner_id, chips in free)
    return plan, voiding.refunds_among(plan.won, with_stakes)


async def _effects(
    ctx: Context,
    refunds: list[Refund],
    games: Mapping[str, Collection[int]],
    also_named: Collection[int] = (),
) -> previews.Effects:
    guild_id, ratings = ctx.caller.guild_id, dict[str, previews.RatingChanges | None]()
    for game, ids in games.items():
        if not ids:
            continue
        if not await ctx.host.read_long(confirming.can_foresee, guild_id, game):
            ratings[game] = None
            continue
        history = await long_jobs.read_all(ctx.host, confirming.rated_games, guild_id, game)
        if any(each.game_id in ids for each in history):
            ratings[game] = await ctx.work_out(skill.changes_without, history, ids)
    named = {each.member_id for each in refunds}.union(also_named, *(each or () for each in ratings.values()))
    names = await long_jobs.read_each(ctx.host, confirming.names_of, guild_id, named)
    return previews.Effects(refunds, ratings, dict(names))


async def _confirm(ctx: Context, question_id: int) -> None:
    cheat = await ctx.host.read(confirming.member_to_wipe, ctx.caller, question_id)
    wiped = confirming.as_shown((await _plan_wipe(ctx, cheat))[1]) if cheat else ""
    try:
        question = await ctx.host.write(confirming.confirm, ctx.caller, question_id, wiped)
    except confirming.ChipsHaveMoved as moved:
        ctx.give_reason(moved.question.reason)
        news = tr("**Chips have moved since, so look again.**")
        return await (
            _ask_to_wipe(ctx, cheat, news) if cheat else _ask_to_void(ctx, moved.question.number, news)
        )
    if question.deed == "settings":
        return await show_changed(ctx, question.values, question.switches)
    done = await _done(ctx, question)
    try:
        await long_jobs.correct(ctx.host)
    except StorageError as error:
        unfinished = tr("Some figures could not be corrected yet.")
        done = " ".join([done, unfinished, storage_trouble(error), tr("Parlour will try again every hour.")])
    return await ctx.panel(done)


async def _done(ctx: Context, question: Question) -> str:
    if question.member is None:
        if pot := await ctx.host.read(voiding.pot_of, question.number):
            return pot.words.is_void(number=question.number)
        return tr("Game {number} is void.", number=question.number)
    name = plain(question.member.name)
    if question.deed == "wipe":
        return tr(
            "The results of {name} are void, their gifts and pots undone, and they are off the lists.",
            name=name,
        )
    if question.deed == "unbar":
        return tr("{name} may play again.", name=name)
    if question.number:
        return tr("{name} is barred for {duration}.", name=name, duration=duration_in_words(question.number))
    return tr("{name} is barred until it is lifted.", name=name)


async def _show_log(ctx: Context, page: int) -> None:
    require_manager(ctx.caller)
    found = await ctx.host.read_long(
        manager_log.latest, ctx.caller.guild_id, page * _LINES_A_PAGE, _LINES_A_PAGE + 1
    )
    shown = (log_line(each, ctx.host.features) for each in found[:_LINES_A_PAGE])
    told = lines(*shown) or tr("No manager or moderator has done anything yet.")
    turning = pager(page, len(found) > _LINES_A_PAGE, "manage", "log")
    await ctx.panel(Screen([lines("### " + tr("The log"), told), turning], GREY))
