"""The daily puzzle's private screens: the rack, the member's score against the best, and Share."""

from collections.abc import Sequence
from functools import partial

from bot.host.club import puzzles
from bot.host.club.puzzles import Sitting
from bot.host.desk import DAY
from bot.ui.games.kings.draft import Draft
from bot.ui.games.kings.laying import RULE, Laying
from bot.ui.handling.context import Context
from bot.ui.messages import permissions
from bot.ui.messages.fitting import lines, small
from bot.ui.messages.screen import GOLD, GREY, MOST_LETTERS, Block, Button, Screen, UnknownControl, control
from bot.ui.messages.text import countdown, plain_pages
from bot.ui.puzzles.layout import caption, in_words, meter, puzzle_control, try_button
from games.kings.plays import Scored
from games.kings.tiles import spelled
from games.words import listed
from images.kings import draw_count

# In the picture's own pixels. It leaves room on a phone for the verdict and the buttons.
_TALLEST_COUNT = 940


async def open_today(ctx: Context) -> None:
    await _show(ctx, await _sitting(ctx, ctx.puzzles.today), ())


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    if verb == "open":
        return await open_today(ctx)
    day = int(args[0])
    if verb == "answer":
        puzzle = await ctx.host.read(puzzles.answer, ctx.caller, day)
        told = f"The best play on {caption(day)[1]} was {_told(puzzle.best)}."
        return await ctx.tell(Screen([partial(draw_count, puzzle.board, puzzle.best), told], GREY))
    if verb == "share":
        return await _share(ctx, day)
    sitting = await _sitting(ctx, day)
    match verb:
        case "draft":
            await _show(ctx, sitting, args[2:])
        case "place":
            await _show(ctx, sitting, ctx.values[0].split(":"))
        case "read":
            await ctx.tell(plain_pages(in_words(sitting.view), MOST_LETTERS)[0])
        case "play":
            draft = Draft.read(args[1:], sitting.view.rack)
            placing = tuple(zip(draft.place, draft.line, strict=False))
            await _show(ctx, await ctx.host.write(puzzles.attempt, ctx.caller, day, placing), ())
        case _:
            raise UnknownControl
    return None


async def _sitting(ctx: Context, day: int) -> Sitting:
    while (sitting := await ctx.host.read(puzzles.sitting, ctx.caller, day)) is None:
        await ctx.puzzles.make(ctx.caller.guild_id, day)
    return sitting


async def _share(ctx: Context, day: int) -> None:
    lacking = permissions.missing_to_post(ctx.interaction)
    why_not = f"Parlour lacks {listed(lacking)} here. Share it from another channel." if lacking else ""
    sitting = await ctx.host.write(puzzles.share, ctx.caller, day, why_not)
    ctx.puzzles.show_soon(ctx.caller.guild_id, day)
    await _show(ctx, sitting, ())


async def _show(ctx: Context, sitting: Sitting, draft: Sequence[str]) -> None:
    if sitting.played and sitting.best:
        await ctx.panel(_result(sitting, sitting.played, sitting.best, ctx.puzzles.today))
    else:
        await ctx.panel(_rack(sitting, Draft.read(draft, sitting.view.rack)))


def _rack(sitting: Sitting, draft: Draft) -> Screen:
    day = sitting.day
    laying = Laying(sitting.view, draft, lambda verb, *args: puzzle_control(verb, day, *args))
    tools = laying.turn_and_clear()
    if laying.play:
        confirm = puzzle_control("play", day, *laying.draft.fields())
        tools.insert(0, Button(f"Play for {laying.play.points}", confirm, "success"))
        advice = small("One try. Could others score more?")
    elif draft.picks:
        advice = laying.advice()
    else:
        advice = lines("**Find the best play.** Tap tiles to see where they fit.", small(RULE))
        tools = [
            Button("In words", puzzle_control("read", day)),
            Button("Rules", control("rules", "open", "kings", 0)),
        ]
    blocks: list[Block] = [
        laying.picture(caption=caption(day)),
        advice,
        *laying.menu(),
        laying.tiles(),
        tools,
    ]
    return Screen(blocks, reading=laying.in_words)


def _result(sitting: Sitting, played: Scored, best: Scored, today: int) -> Screen:
    is_best = played.points == best.points
    verdict = (
        f"**The best play!** You found all {best.points}."
        if is_best
        else f"You scored **{played.points}**. The best play, above, scores **{best.points}**."
    )
    is_late = sitting.day < today
    after = "" if is_late else f"The next puzzle comes {countdown((sitting.day + 1) * DAY)}."
    shared = f"Shared in <#{sitting.shared_in}>." if sitting.shared_in else ""
    buttons = [] if shared else [Button("Share", puzzle_control("share", sitting.day), "primary")]
    return Screen(
        [
            partial(draw_count, sitting.view.table.board, played if is_best else best, _TALLEST_COUNT),
            lines(meter(played.points, best.points), verdict, small(f"{shared} {after}".strip())),
            [*buttons, *[try_button("Today's puzzle")] * is_late],
        ],
        GOLD,
    )


def _told(play: Scored) -> str:
    return f"**{spelled(play.tiles)}** at {play.where}, for **{play.points}**"
