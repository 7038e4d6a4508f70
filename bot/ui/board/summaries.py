"""The lines that sum a game up: its series, its stakes, why it is paused, and how it ended."""

from collections.abc import Sequence
from typing import Any, Literal

from bot.host.scene import Scene
from bot.host.tables.opening import INTERVAL_SECONDS
from bot.host.tables.pauses import PAUSE_DAYS
from bot.host.tables.results import MISSES_TO_FORFEIT, TIME_OUTS_TO_FORFEIT, VISITS_TO_FORFEIT
from bot.store.models import Ending, Pause, Player
from bot.ui.board.parts import parts_for
from bot.ui.messages.fitting import height, lines, small
from bot.ui.messages.text import countdown, names, short_names
from games.language import Phrase, tr, tr_n
from games.words import chips_in_words, listed

WHY_PAUSED: dict[Pause, Phrase] = {
    "locked": Phrase("**Paused**, because its thread is locked."),
    "deleted": Phrase("**Paused**, because its channel was deleted."),
    "no access": Phrase("**Paused**, because Parlour has no access to its channel."),
    "unshown": Phrase("**Paused**, because Discord would not take its board."),
    "shut out": Phrase("**Paused**, because one of its players cannot use its channel."),
}

_MOST_NAMED = 8

_CALLED_OFF: dict[Ending | None, Phrase] = {
    "expired": Phrase("Nobody took this up in time."),
    "declined": Phrase("The challenge was declined."),
    "withdrawn": Phrase("This was called off."),
    "ended": Phrase("This game was ended before it began."),
    "set aside": Phrase(
        "This game could not be played on, so it was set aside. Any stakes have been returned."
    ),
}

_Leaving = Literal["time-outs", "visits", "turns", "resigned"]


def clock_lines(scene: Scene[Any]) -> list[str]:
    running = []
    for seat, (player, name) in enumerate(zip(scene.players, short_names(scene), strict=True)):
        if (due := scene.due("turn", seat)) is not None:
            # Translators: {when} is a countdown, such as "in 2 minutes". It is on every board: be brief.
            clock = tr("{name}'s time runs out {when}", name=name, when=countdown(due))
            running.append(small(clock + missed_note(scene, player)))
    return running


def missed_note(scene: Scene[Any], player: Player) -> str:
    if player.time_outs == TIME_OUTS_TO_FORFEIT - 1:
        return " " + tr("({missed} missed in all; the next forfeits)", missed=player.time_outs)
    if not player.misses:
        return ""
    most = VISITS_TO_FORFEIT if scene.by_visits else MISSES_TO_FORFEIT
    # Translators: It counts the turns on which a player's time has run out.
    return " " + tr_n(
        "({n} missed; {most} in a row forfeits)",
        "({n} missed; {most} in a row forfeits)",
        player.misses,
        most=most,
    )


def ending_line(scene: Scene[Any]) -> str:
    """Why a game stopped short, or nothing if it was played out."""
    if scene.outcome is None and scene.is_fixture and (walkover := _walkover(scene)):
        return walkover
    if scene.outcome is None and scene.tally.match == 1:
        called_off = _CALLED_OFF.get(scene.ending or "ended")
        return called_off() if called_off else _closed(scene.ending)
    if scene.outcome is None and scene.tally.winner is not None:
        return tr("{name} gave up the series.", name=names(scene)[1 - scene.tally.winner])
    if scene.outcome is None and scene.ending != "abandoned":
        return tr("The series stops here.")
    if len(scene.players) > _MOST_NAMED:
        return _closed(scene.ending)
    by_cause: dict[_Leaving, list[str]] = {}
    for name, player in zip(names(scene), scene.players, strict=True):
        if cause := _why_gone(scene, player):
            by_cause.setdefault(cause, []).append(name)
    told = [_how_they_left(cause, who) for cause, who in by_cause.items()]
    return " ".join(filter(None, [*told, _closed(scene.ending)]))


def _closed(ending: Ending | None) -> str:
    match ending:
        case "ended":
            return tr("The game was ended early.")
        case "unplayed":
            return tr("Nobody came to play, so the game was called off.")
        case "abandoned":
            return tr_n(
                "The game was closed after {n} day of being paused.",
                "The game was closed after {n} days of being paused.",
                PAUSE_DAYS,
            )
    return ""


def result_line(scene: Scene[Any]) -> str:
    """How a game ended, in one sentence."""
    winners = [names(scene)[seat] for seat in scene.outcome.winners] if scene.outcome else []
    if not winners:
        return ending_line(scene)
    if len(winners) == len(scene.players):
        return tr("It was a tie.")
    return tr_n("{names} won.", "{names} won.", len(winners), names=listed(winners))


def result_within(scene: Scene[Any], room: int) -> str:
    """All that a result says. To fit `room`, it shrinks and then loses what the picture tells anyway."""
    in_full = lines(*_result(scene, names(scene))[1])
    if height(in_full) <= room:
        return in_full
    story, told = _result(scene, short_names(scene))
    # A story gives its result on the line with the cup, or else on the last that opens in bold.
    at = max(range(len(story)), key=lambda n: ("🏆" in story[n], story[n].startswith("**"), n), default=0)
    for spare in ["", *story[:at], *reversed(story[at + 1 :])]:
        told = [line for line in told if line != spare]
        text = lines(*(line if [line] == story[at : at + 1] else small(line.lstrip("-# ")) for line in told))
        if height(text) <= room:
            break
    return text


def _result(scene: Scene[Any], who: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines of the game's own story, and all the lines."""
    more_to_come = scene.terms.matches > 1 and not scene.tally.over
    is_a_pair = scene.outcome is not None and len(scene.outcome.places) == 2
    story = parts_for(scene.game).story(scene.view, who).splitlines()
    told = [
        ending_line(scene),
        *story,
        series_line(scene),
        all_time_line(scene, who) if is_a_pair and not more_to_come else "",
        _next_match_note(scene) if more_to_come else stake_line(scene),
    ]
    return story, told


def _next_match_note(scene: Scene[Any]) -> str:
    if not scene.awaits_next_match:
        return ""
    if scene.by_visits:
        return small(tr("Whoever presses **Next match** goes first."))
    if scene.terms.clock == "day":
        return small(tr("It goes on by itself after a day."))
    minutes = INTERVAL_SECONDS // 60
    return small(
        tr_n("It goes on by itself after {n} minute.", "It goes on by itself after {n} minutes.", minutes)
    )


def series_line(scene: Scene[Any]) -> str:
    if scene.terms.matches == 1:
        return ""
    if scene.series and scene.series.is_void:
        return "🚫 " + tr("A manager has voided a match, which leaves the series with no result.")
    tally, who = scene.tally, names(scene)
    wins = scene.series.wins if scene.series else tally.wins
    score = "{}–{}".format(*sorted(wins, reverse=True))
    if tally.winner is not None:
        return f"**{_series_won(scene, who[tally.winner], score)}**"
    if wins[0] == wins[1] and tally.over:
        return tr("The series ends level at {score}.", score=score)
    if wins[0] == wins[1]:
        return tr("The series is level at {score}.", score=score)
    leader = who[wins[1] > wins[0]]
    if tally.over:
        return tr("{name} led the series {score}.", name=leader, score=score)
    return tr("{name} leads the series {score}.", name=leader, score=score)


def _series_won(scene: Scene[Any], winner: str, score: str) -> str:
    match given_up(scene):
        case "by forfeit":
            return tr("{name} wins the series by forfeit.", name=winner)
        case "by concession":
            return tr("{name} wins the series by concession.", name=winner)
    return tr("{name} wins the series {score}.", name=winner, score=score)


def given_up(scene: Scene[Any]) -> Literal["by forfeit", "by concession", ""]:
    """How a series was won, if it was not won on the field. It is a key, and is not to be shown."""
    return "by forfeit" if _forfeits(scene) else "by concession" if scene.outcome is None else ""


def all_time_line(scene: Scene[Any], who: Sequence[str]) -> str:
    if scene.tally.all_time is None:
        return ""
    won, lost, tied = scene.tally.all_time
    if not won + lost + tied:
        return tr("This is your first meeting.")
    name, score = who[lost > won], f"{max(won, lost)}–{min(won, lost)}"
    if won == lost and tied:
        return tr_n(
            "All time: **level at {score}**, with {n} tied.",
            "All time: **level at {score}**, with {n} tied.",
            tied,
            score=score,
        )
    if won == lost:
        return tr("All time: **level at {score}**.", score=score)
    if tied:
        return tr_n(
            "All time: **{name} leads {score}**, with {n} tied.",
            "All time: **{name} leads {score}**, with {n} tied.",
            tied,
            name=name,
            score=score,
        )
    return tr("All time: **{name} leads {score}**.", name=name, score=score)


def stake_line(scene: Scene[Any]) -> str:
    if not scene.terms.stake or (scene.series and scene.series.is_void):
        return ""
    if scene.terms.matches > 1:
        winners = [] if scene.tally.winner is None else [scene.tally.winner]
    else:
        winners = list(scene.outcome.winners) if scene.outcome else []
    if len(winners) in (0, len(scene.players)):
        return tr("The stakes have been returned.")
    return tr_n(
        "{names} takes the pot of {chips}.",
        "{names} share the pot of {chips}.",
        len(winners),
        names=listed([names(scene)[seat] for seat in winners]),
        chips=chips_in_words(scene.terms.stake * len(scene.players)),
    )


def tips_line(who: Sequence[str], tips: tuple[int, int]) -> str:
    """How the room is split over a fixture."""
    if not any(tips):
        return tr("No tips yet")
    split = ", ".join(f"{name} {number}" for name, number in zip(who, tips, strict=True))
    # Translators: How many onlookers have picked each player to win, such as "Ann 3, Bob 1".
    return tr("Tips: {split}", split=split)


def _walkover(scene: Scene[Any]) -> str:
    seated = list(zip(names(scene), scene.players, strict=True))
    if gone := [name for name, player in seated if player.gone]:
        return tr_n(
            "{names} forfeited the match.", "{names} forfeited the match.", len(gone), names=listed(gone)
        )
    if scene.ending != "expired":
        return ""
    absent = [name for name, player in seated if not player.has_arrived]
    if len(absent) == 1:
        return tr("{name} did not come, and forfeits.", name=absent[0])
    return tr("Nobody came, so a lot decides.")


def _why_gone(scene: Scene[Any], player: Player) -> _Leaving | None:
    if player.time_outs >= TIME_OUTS_TO_FORFEIT:
        return "time-outs"
    if player.misses >= MISSES_TO_FORFEIT:
        return "visits" if scene.by_visits else "turns"
    return "resigned" if player.gone and scene.outcome and scene.outcome.places else None


def _how_they_left(cause: _Leaving, who: Sequence[str]) -> str:
    match cause:
        case "time-outs":
            return tr_n(
                "{names} ran out of time {times} times.",
                "{names} ran out of time {times} times.",
                len(who),
                names=listed(who),
                times=TIME_OUTS_TO_FORFEIT,
            )
        case "visits":
            return tr_n(
                "{names} missed two visits in a row.",
                "{names} missed two visits in a row.",
                len(who),
                names=listed(who),
            )
        case "turns":
            return tr_n(
                "{names} ran out of time three turns running.",
                "{names} ran out of time three turns running.",
                len(who),
                names=listed(who),
            )
        case "resigned":
            return tr_n("{names} resigned.", "{names} resigned.", len(who), names=listed(who))


def _forfeits(scene: Scene[Any]) -> list[str]:
    seated = zip(names(scene), scene.players, strict=True)
    return [name for name, player in seated if player.misses >= MISSES_TO_FORFEIT]


def end_of_pause(why: Pause, due: float) -> str:
    if why == "shut out":
        return tr("Its clocks start again {when}.", when=countdown(due))
    return tr("It closes {when} if nobody plays on.", when=countdown(due))
