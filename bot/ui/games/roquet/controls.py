"""The buttons under a hand, each saying what its card would do now."""

from collections.abc import Callable, Sequence

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.roquet import commentary
from bot.ui.messages.screen import Block, Button
from games.roquet import course
from games.roquet.actions import Action, Advance, Discard, Roquet, Run, StakeRoquet, TakePosition
from games.roquet.choices import legal_actions, sure_run
from games.roquet.commentary import PEG_COLOURS, PEG_LETTERS
from games.roquet.pack import Card
from games.roquet.state import Lawn, View
from games.words import count

AIMED: dict[str, type[Roquet | StakeRoquet]] = {"roquet": Roquet, "stake-roquet": StakeRoquet}

_ACTIONS: dict[str, Callable[[str], Action]] = {
    "run": lambda _: Run(),
    "position": lambda _: TakePosition(),
    "advance": lambda card: Advance(Card(card)),
    "discard": lambda card: Discard(Card(card)),
    "roquet": lambda target: Roquet(int(target)),
    "stake-roquet": lambda target: StakeRoquet(int(target)),
}


def action_of(verb: str, detail: str) -> Action:
    return _ACTIONS[verb](detail)


def card_rows(scene: Scene[View]) -> list[Block]:
    """A row for each real play, since the labels are long, and then the discards together."""
    lawn, hand = scene.view.lawn, scene.view.hand
    actions = legal_actions(lawn, hand)
    plays = [_run(scene)] if Run() in actions else []
    for verb in AIMED:
        if targets := targets_of(scene, verb):
            plays.append(_aimed(scene, verb, targets))
    plays += [_advance(scene, action.card) for action in actions if isinstance(action, Advance)]
    if TakePosition() in actions:
        label = f"Position: line up at {course.place(lawn.pegs[lawn.turn].progress)}"
        plays.append(Button(label, _control(scene, "position"), "primary"))
    discards = [
        Button(f"Discard {action.card.words}", _control(scene, "discard", action.card))
        for action in actions
        if isinstance(action, Discard)
    ]
    return [*([play] for play in plays), discards]


def targets_of(scene: Scene[View], verb: str) -> list[int]:
    actions = legal_actions(scene.view.lawn, scene.view.hand)
    return [seat for seat in scene.view.lawn.seats if AIMED[verb](seat) in actions]


def target_rows(scene: Scene[View], verb: str) -> list[Block]:
    lawn = scene.view.lawn
    targets = [
        Button(
            f"{PEG_LETTERS[seat]}: {scene.players[seat].name}, on {lawn.pegs[seat].progress}",
            _control(scene, verb, seat),
            "danger",
            emoji=commentary.peg(lawn, seat),
        )
        for seat in targets_of(scene, verb)
    ]
    return [*([target] for target in targets), [Button("Back", game_control(scene, "hand"))]]


def _control(scene: Scene[View], verb: str, detail: object = "") -> str:
    return game_control(scene, verb, scene.view.lawn.cards_played, detail)


def _run(scene: Scene[View]) -> Button:
    lawn = scene.view.lawn
    steps = sure_run(lawn, scene.view.hand)
    home = lawn.pegs[lawn.turn].progress + steps == lawn.length
    reach = "all the way home" if home else f"{count(steps, 'step')} for sure"
    return Button(f"Play the run: {reach}", _control(scene, "run"), "success")


def _aimed(scene: Scene[View], verb: str, targets: Sequence[int]) -> Button:
    whom = f"the {PEG_COLOURS[targets[0]]} peg" if len(targets) == 1 else "a peg"
    label = f"Roquet: knock {whom} out of position" if verb == "roquet" else f"Stake roquet: put {whom} out"
    if len(targets) == 1:
        return Button(label, _control(scene, verb, targets[0]), "danger")
    return Button(f"{label}…", _control(scene, "aim", verb), "danger")


def _advance(scene: Scene[View], card: Card) -> Button:
    lawn = scene.view.lawn
    leaves_early = lawn.is_rover(lawn.turn) and not lawn.stake_would_win(lawn.turn)
    label = "Stake: leave the lawn for good" if leaves_early else _advance_label(lawn, card)
    return Button(label, _control(scene, "advance", card), "danger" if leaves_early else "primary")


def _advance_label(lawn: Lawn, card: Card) -> str:
    progress = lawn.pegs[lawn.turn].progress
    place, own_steps = course.place(progress), course.steps_made(card, progress)
    if course.at_stake(progress):
        return f"Stake: hit {place}{' and win' if progress + 1 == lawn.length else ''}"
    way = "out of" if course.inside_double(progress) else "through"
    if course.at_double(progress) and own_steps < 2:
        way = "into"
    return f"{card.words.capitalize() if own_steps else f'Spend {card.words}'}: {way} {place}"
