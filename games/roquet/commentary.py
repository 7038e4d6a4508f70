"""The game in words, for the picture, its alt text and the message alike."""

from collections.abc import Sequence

from games.contract import Seat
from games.roquet import course
from games.roquet.actions import Advance, CardPlay, Discard, Roquet, StakeRoquet, TakePosition
from games.roquet.play import STALLED_ROUNDS
from games.roquet.state import Lawn, Stint
from games.words import count, listed

# Croquet's own order of play, in which the dark balls are partners against the bright ones.
PEG_COLOURS = ("blue", "red", "black", "yellow", "green", "orange", "brown", "white")
PEG_LETTERS = "ABCDEFGH"
SIDE_NAMES = ("Round pegs", "Square pegs")
LEFT = "left the game"


def whereabouts(progress: int) -> str:
    """`before the centre, outward`."""
    if course.at_stake(progress):
        return f"before {course.place(progress)}"
    where = "inside" if course.inside_double(progress) else "before"
    return f"{where} {course.place(progress)}, {'outward' if course.outward(progress) else 'homeward'}"


def standing(lawn: Lawn, seat: Seat) -> str:
    """What is special about a peg, if anything."""
    peg = lawn.pegs[seat]
    if peg.out:
        return peg.out if lawn.options.partners or peg.resigned else "home"
    return "rover" if lawn.is_rover(seat) else "in position" if peg.in_position else ""


def standing_in_words(lawn: Lawn, seat: Seat) -> str:
    """A forfeit on time is recorded as a resignation, so the words are true of both."""
    special = standing(lawn, seat)
    return LEFT if special == "resigned" else special


def roquets(lawn: Lawn) -> dict[Seat, Seat]:
    """Each peg that has been roqueted or put out since it last played, and who did it."""
    strikers: dict[Seat, Seat] = {}
    for stint in lawn.stints:
        strikers.pop(stint.seat, None)
        for play in stint.plays:
            if isinstance(play, (Roquet, StakeRoquet)):
                strikers[play.target] = stint.seat
    return strikers


def tell(lawn: Lawn, stint: Stint, names: Sequence[str]) -> str:
    """One turn in a sentence."""
    roqueted = dict.fromkeys(names[play.target] for play in stint.plays if isinstance(play, Roquet))
    # The advances of a turn are told as one, and so are its roquets.
    told: dict[type, str] = {
        Advance: f"made {count(stint.end - stint.start, 'step')}",
        Roquet: f"roqueted {listed(list(roqueted), '&')}",
    }
    deeds = [told[kind] for kind in dict.fromkeys(map(type, stint.plays)) if kind in told]
    if close := _closing(lawn, stint, stint.plays[-1], names):
        deeds.append(close)
    stand_in = " ran out of time, so the computer" if stint.timed_out else ""
    return f"{names[stint.seat]}{stand_in} {listed(deeds)}."


def result(lawn: Lawn, names: Sequence[str]) -> str:
    """How a finished game ended."""
    winners = [names[seat] for seat in lawn.winners if not lawn.pegs[seat].resigned]
    if not winners:
        return "The game was stopped with no winner."
    wins = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    if lawn.ending == "stalled":
        return f"{wins}, being furthest on after {STALLED_ROUNDS} rounds in which no peg moved."
    return f"{wins} by default." if lawn.ending == "conceded" else f"{wins}!"


def _closing(lawn: Lawn, stint: Stint, last: CardPlay, names: Sequence[str]) -> str:
    match last:
        case TakePosition():
            return f"took position at {course.place(stint.end)}"
        case Discard(card):
            return f"discarded a {card.words} card"
        case StakeRoquet(target):
            return f"put {names[target]} out with a stake roquet"
        case Advance() if stint.end == lawn.length:
            return "hit the home stake"
    return ""
