"""A game's message, from its challenge or lobby to its result."""

from dataclasses import replace
from typing import Any

from bot.host.scene import Scene
from bot.host.tables.lobby import accept_key, player_key
from bot.host.tables.opening import CHALLENGE_DAYS
from bot.store.models import Pause
from bot.ui.board.parts import Body, parts_for, reading
from bot.ui.board.summaries import (
    WHY_PAUSED,
    all_time_line,
    clock_lines,
    end_of_pause,
    ending_line,
    result_within,
    series_line,
    stake_line,
    tips_line,
)
from bot.ui.messages.fitting import buttons_height, height, lines, picture_height, small
from bot.ui.messages.screen import BUTTONS_A_ROW, GOLD, GREY, Block, Button, Choice, Menu, Screen, control
from bot.ui.messages.text import (
    countdown,
    game_number,
    names,
    round_name,
    seat_labels,
    seat_name,
    short_names,
    versus,
)
from games.language import Phrase, tr, tr_n
from games.registry import rules_for, title_of
from games.words import listed
from images.motion import MovingPicture

_PITCH_UP_TO, _MOST_NAMED = 4, 12
_ROOM_FOR_A_RESULT = 515
"""The pixels of a phone's screen that a message's frame leaves."""


def board_screen(scene: Scene[Any]) -> Screen:
    if scene.pause is not None:
        return _paused(scene, scene.pause)
    if scene.status == "live":
        return _live(scene)
    if scene.status == "over":
        return _finished(scene) if scene.outcome is not None else _called_off(scene)
    if scene.is_fixture:
        return _called(scene)
    if scene.tally.match > 1:
        return _interval(scene)
    return _challenge(scene) if scene.terms.gathering == "challenge" else _lobby(scene)


def in_words(scene: Scene[Any], screen: Screen) -> Screen:
    """A board whose picture could not be drawn, with the latest play told in its place."""
    story = parts_for(scene.game).story(scene.view, names(scene)) if scene.status == "live" else ""
    return replace(screen, blocks=[*screen.blocks[:2], story, *screen.blocks[2:]])


def _paused(scene: Scene[Any], why: Pause) -> Screen:
    kept = (
        tr("The score and the stakes are kept, and no clock is running.")
        if scene.terms.stake
        else tr("Everything is kept, and no clock is running.")
    )
    elsewhere = tr("`/games` brings it to another channel.")
    text = lines(
        f"⏸️ {WHY_PAUSED[why]()} {kept}", small(f"{elsewhere} {end_of_pause(why, scene.deadlines[0].due)}")
    )
    resume = [_button(scene, tr("Resume"), "resume", "success"), _rules(scene)]
    return Screen([lines(_title(scene), series_line(scene)), text, resume], GOLD)


def _challenge(scene: Scene[Any]) -> Screen:
    opener, invited = names(scene)[0], scene.invited_id
    call = (
        tr("{who}, **{opener}** challenges you!", who=f"<@{invited}>", opener=opener)
        if invited
        else tr("**{opener}** will take on anybody.", opener=opener)
    )
    decline = [_button(scene, tr("Decline"), "leave")] if invited else []
    accept = Button(
        tr("Accept"), control("game", "join", scene.id, accept_key(scene.options, scene.terms)), "success"
    )
    answers = [accept, *decline, _rules(scene)]
    blocks: list[Block] = [
        lines(_title(scene), call, all_time_line(scene, [opener, f"<@{invited}>"])),
        "" if any(scene.tally.all_time or ()) else tr(parts_for(scene.game).pitch),
        _how_long_it_waits(scene),
        answers,
        [*_over_days(scene), _button(scene, tr("Withdraw"), "withdraw")],
        *parts_for(scene.game).lobby_extras(scene),
        _footer(scene),
    ]
    return Screen(blocks, GOLD)


def _how_long_it_waits(scene: Scene[Any]) -> str:
    (waiting,) = scene.deadlines
    when = countdown(waiting.due)
    if scene.terms.clock == "live":
        return tr_n(
            "Accept to play now. If nobody has {when}, it stays open for {n} day, to play when it suits you.",
            "Accept to play now. If nobody has {when}, it stays open for {n} days, "
            "to play when it suits you.",
            CHALLENGE_DAYS,
            when=when,
        )
    if scene.by_visits:
        # Translators: A visit is one long turn, such as a whole innings. {when} is such as "in 3 days".
        return tr("Play when it suits you, with a day for each visit. It closes {when}.", when=when)
    return tr("Play when it suits you, with a day for each turn. It closes {when}.", when=when)


def _over_days(scene: Scene[Any]) -> list[Button]:
    return [_button(scene, tr("Play over days"), "days")] if scene.terms.clock == "live" else []


def _lobby(scene: Scene[Any]) -> Screen:
    parts, rules = parts_for(scene.game), rules_for(scene.game)
    counts, seated = rules.seat_counts(scene.options), len(scene.players)
    sides = [tr(name) for name in parts.side_names[: rules.sides(scene.options)]]
    full = seated >= counts[-1]
    opener = names(scene)[[player.member_id for player in scene.players].index(scene.opener_id)]
    prompt = (
        tr("Any player can press **Start**.")
        if full
        else tr("{opener} presses **Start** when everybody is in.", opener=opener)
        if seated in counts
        else tr("Waiting for more players.")
    )
    join = [] if full else [_button(scene, tr("Join"), "join", "success")]
    start = [_button(scene, tr("Start"), "start", "primary")] if seated in counts else []
    computer = Button(tr("Add computer"), control("game", "computer", scene.id, seated))
    heading = tr("**Players: {seated} of up to {most}**", seated=seated, most=counts[-1])
    return Screen(
        [
            # Once the lobby is filling up, its players need the room more than the pitch does.
            lines(_title(scene), tr(parts.pitch) if seated <= _PITCH_UP_TO else ""),
            lines(heading, *_roster(scene, sides), prompt),
            [*join, *start, _button(scene, tr("Leave"), "leave")],
            [*([] if scene.terms.stake or full else [computer]), *_over_days(scene), _rules(scene)],
            [
                Button(tr("Play for {side}", side=name), control("game", "side", scene.id, side))
                for side, name in enumerate(sides)
            ],
            *parts.lobby_extras(scene),
            *_openers_menus(scene),
            _footer(scene, Phrase("Closes {when}")),
        ],
        GOLD,
    )


def _roster(scene: Scene[Any], sides: list[str]) -> list[str]:
    has_levels = len(rules_for(scene.game).levels) > 1
    seated = [
        (player.side, name + (f" ({tr(player.level)})" if player.level and has_levels else ""))
        for player, name in zip(scene.players, names(scene), strict=True)
    ]
    if not sides:
        return [listed([name for _, name in seated])]
    teams = [[name for its, name in seated if its == side] for side in range(len(sides))]
    nobody = tr("nobody yet")
    return [f"**{name}:** {listed(team) or nobody}" for name, team in zip(sides, teams, strict=True)]


def _openers_menus(scene: Scene[Any]) -> list[Menu]:
    levels = rules_for(scene.game).levels
    menus = [
        Menu(
            control("game", "level", scene.id, player_key(player)),
            tr("{name}'s level", name=seat_name(player)),
            [
                Choice(f"{seat_name(player)}: {tr(level)}", level, chosen=level == player.level)
                for level in levels
            ],
        )
        for player in scene.players
        if player.level and len(levels) > 1
    ]
    others = [
        Choice(name, player_key(player))
        for player, name in zip(scene.players, seat_labels(scene.players), strict=True)
        if player.member_id != scene.opener_id
    ]
    return (
        [*menus, Menu(control("game", "remove", scene.id), tr("Remove a player"), others)]
        if others
        else menus
    )


def _interval(scene: Scene[Any]) -> Screen:
    buttons = [_button(scene, tr("Next match"), "start", "success"), _rules(scene)]
    first = (
        tr("Press **Next match** to go first now, and leave them something to beat.")
        if scene.by_visits
        else ""
    )
    return Screen(
        [
            lines(_title(scene), series_line(scene), first),
            buttons,
            _footer(scene, Phrase("Starts by itself {when}")),
        ],
        GOLD,
    )


def _called(scene: Scene[Any]) -> Screen:
    """A fixture, waiting for its players."""
    who = short_names(scene)
    awaited = [name for name, player in zip(who, scene.players, strict=True) if not player.has_arrived]
    call = tr_n(
        "{who}: press **Ready**, or forfeit {when}.",
        "{who}: press **Ready**, or forfeit {when}.",
        len(awaited),
        who=listed(awaited),
        when=countdown(scene.deadlines[0].due),
    )
    pick = Button(
        tr("Pick the winner"), control("tournament", "match", scene.tournament_id, scene.id), "primary"
    )
    is_replay = scene.terms.round.endswith("replay")
    return Screen(
        [
            lines(
                _title(scene), versus(*(f"**{name}**" for name in names(scene))), all_time_line(scene, who)
            ),
            lines(call, f"🔮 {tips_line(who, scene.tally.tips)}"),
            [_button(scene, tr("Ready"), "ready", "success"), *[pick] * (not is_replay)],
            [_standings(scene), _rules(scene)],
            _footer(scene),
        ],
        GOLD,
    )


def moving_screen(scene: Scene[Any], picture: MovingPicture, body: Body) -> Screen:
    """It looks the same whether or not the change has ended the game."""
    return _playing(scene, picture, body)


def _live(scene: Scene[Any]) -> Screen:
    parts = parts_for(scene.game)
    body = parts.board(scene)
    with_clocks = Body(lines(body.text, *clock_lines(scene)), body.controls)
    screen = _playing(scene, parts.drawing(scene.view, scene.players), with_clocks)
    return replace(screen, reading=reading(scene.game, scene.view, scene.players))


def _playing(scene: Scene[Any], picture: Block, body: Body) -> Screen:
    """A board in play must fit one phone screen, so its title is one small line and it has no footer."""
    rules = _rules(scene)
    controls = [block for block in body.controls if block]
    last = controls[-1] if controls else None
    if isinstance(last, list) and len(last) % BUTTONS_A_ROW:
        controls[-1] = [*last, rules]
    else:
        controls.append([rules])
    return Screen([_small_title(scene, *_terms(scene)), picture, body.text, *controls])


def _finished(scene: Scene[Any]) -> Screen:
    parts = parts_for(scene.game)
    if scene.is_void or scene.void_seats:
        return _void(scene)
    title = _small_title(scene, round_name(scene.terms.round), game_number(scene.id))
    rows = [[*_onward(scene), *parts.finished_buttons(scene)], _looking_back(scene)]
    room = (
        _ROOM_FOR_A_RESULT
        - picture_height(parts.result_height)
        - height(title)
        - sum(buttons_height([each.label for each in row]) for row in rows)
    )
    if series := scene.series and parts.series_drawing(scene, scene.series):
        return Screen([title, series, result_within(scene, room), *rows], GREY)
    blocks: list[Block] = [title, parts.drawing(scene.view, scene.players), result_within(scene, room), *rows]
    return Screen(blocks, GREY, reading=reading(scene.game, scene.view, scene.players))


def _onward(scene: Scene[Any]) -> list[Button]:
    if scene.is_fixture:
        return [_standings(scene)]
    if scene.terms.matches == 1 or scene.tally.over:
        return [_button(scene, tr("Rematch"), "rematch", "success")]
    return [_button(scene, tr("Next match"), "next", "success")] if scene.awaits_next_match else []


def _void(scene: Scene[Any]) -> Screen:
    """It has neither the picture nor the story, since they would go on celebrating a winner."""
    who = names(scene)
    if scene.is_void:
        verdict = tr("**Void.** A manager has made this game count for nothing.")
        text = lines(listed(who[:_MOST_NAMED]), f"🚫 {verdict}")
    else:
        text = "🚫 " + tr(
            "This table has closed. A manager has voided the bets of {names}, and the other bets stand.",
            names=listed([who[seat] for seat in scene.void_seats]),
        )
    return Screen([_title(scene), text, _looking_back(scene), _footer(scene)], GREY)


def _looking_back(scene: Scene[Any]) -> list[Button]:
    return [
        Button(tr("Watch replay"), control("history", "first", scene.id, 0)),
        Button(tr("Verify"), control("history", "verify", scene.id)),
        _rules(scene),
    ]


def _called_off(scene: Scene[Any]) -> Screen:
    title = f"### {parts_for(scene.game).emoji} {title_of(scene.game)}"
    if scene.is_fixture:
        pair = f"{round_name(scene.terms.round)}: {versus(*names(scene))}"
        return Screen([lines(title, pair, ending_line(scene)), [_standings(scene)]], GREY)
    if scene.ending == "expired":
        again = [_button(scene, tr("Open it again"), "rematch", "success")]
        # Opening it again can put up a stake, so its terms are shown.
        return Screen([lines(_title(scene), ending_line(scene), _who_waited(scene)), again], GREY)
    if scene.tally.match == 1:
        return Screen([lines(title, ending_line(scene))], GREY)
    parts, rematch = parts_for(scene.game), _button(scene, tr("Rematch"), "rematch", "success")
    text = lines(ending_line(scene), series_line(scene), stake_line(scene))
    if series := scene.series and parts.series_drawing(scene, scene.series):
        return Screen([title, series, text, [rematch, *parts.finished_buttons(scene)]], GREY)
    return Screen([lines(title, text), [rematch]], GREY)


def _who_waited(scene: Scene[Any]) -> str:
    members = [name for name, player in zip(names(scene), scene.players, strict=True) if player.member_id]
    if (scene.invited_id or 0) > 0:
        return tr("{opener} had challenged {rival}.", opener=listed(members), rival=f"<@{scene.invited_id}>")
    return tr_n(
        "{names} wanted to play. Opening it again tells them.",
        "{names} wanted to play. Opening it again tells them.",
        len(members),
        names=listed(members[:_MOST_NAMED]),
    )


def _title(scene: Scene[Any]) -> str:
    parts = parts_for(scene.game)
    small = " · ".join(filter(None, [parts.describe(scene.options), *_terms(scene)]))
    return lines(f"### {parts.emoji} {title_of(scene.game)}", small and f"-# {small}")


def _small_title(scene: Scene[Any], *details: str) -> str:
    title = f"{parts_for(scene.game).emoji} **{title_of(scene.game)}**"
    return small(" · ".join(filter(None, [title, *details])))


def _which_match(scene: Scene[Any]) -> str:
    if scene.terms.matches == 1:
        return ""
    return tr("match {number}, best of {matches}", number=scene.tally.match, matches=scene.terms.matches)


def _stake(scene: Scene[Any]) -> str:
    if not (stake := scene.terms.stake):
        return ""
    if scene.terms.matches > 1:
        return tr_n("{n:,} chip each on the series", "{n:,} chips each on the series", stake)
    return tr_n("{n:,} chip each at stake", "{n:,} chips each at stake", stake)


def _tips(scene: Scene[Any]) -> str:
    if not any(scene.tally.tips) or not scene.maybe_view:
        return ""
    # Translators: How many onlookers have picked each of two players to win.
    return tr("tips {first}–{second}", first=scene.tally.tips[0], second=scene.tally.tips[1])


def _pace(scene: Scene[Any]) -> str:
    if scene.by_visits:
        return tr("a day a visit")
    return tr("a day a move") if scene.terms.clock == "day" else ""


def _terms(scene: Scene[Any]) -> list[str]:
    told = [round_name(scene.terms.round), _tips(scene), _which_match(scene), _stake(scene), _pace(scene)]
    return list(filter(None, told))


def _footer(scene: Scene[Any], closing: Phrase | None = None) -> str:
    due = scene.due("gathering")
    when = f"{closing(when=countdown(due))} · " if closing and due else ""
    return small(when + game_number(scene.id))


def _button(scene: Scene[Any], label: str, verb: str, style: Any = "secondary") -> Button:
    return Button(label, control("game", verb, scene.id), style)


def _standings(scene: Scene[Any]) -> Button:
    return Button(tr("Tournament"), control("tournament", "look", scene.tournament_id))


def _rules(scene: Scene[Any]) -> Button:
    """The page that it opens also shows the game's seed hash."""
    return Button(tr("Rules"), control("rules", "page", scene.game, 0, scene.id))
