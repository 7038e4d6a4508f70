"""The buttons under a hand, with the sensible ones first."""

from collections.abc import Callable, Sequence

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.roquet import commentary
from bot.ui.messages.screen import Block, Button
from games.roquet import course
from games.roquet.actions import Action, Advance, Discard, Roquet, Run, StakeRoquet, TakePosition
from games.roquet.advice import spare_card, way_ahead
from games.roquet.choices import legal_actions, sure_run
from games.roquet.commentary import PEG_LETTERS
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
    """The sensible plays come first, in colour and a row each. The rest share a row of grey buttons."""
    lawn, hand = scene.view.lawn, scene.view.hand
    actions, spare = legal_actions(lawn, hand), spare_card(lawn, hand)
    best = [_run(scene)] if Run() in actions else []
    best += [_aimed(scene, verb, targets) for verb in AIMED if (targets := targets_of(scene, verb))]
    if TakePosition() in actions:
        best.append(Button("Take position", _control(scene, "position"), "success"))
    others = []
    for action in actions:
        if isinstance(action, Discard):
            label, press = f"Discard {action.card.words}", _control(scene, "discard", action.card)
        elif isinstance(action, Advance) and not _leaves_early(lawn):
            label, press = _advance_label(lawn, action.card), _control(scene, "advance", action.card)
        else:
            continue
        if action.card is spare:
            best.append(Button(f"{label} (spare)", press, "primary"))
        elif isinstance(action, Advance) and Run() not in actions and action.card is _suited(scene.view):
            best.append(Button(label, press, "primary"))
        else:
            others.append(Button(label, press))
    if _leaves_early(lawn) and Advance(Card.STAKE) in actions:
        others.append(Button("Stake out…", _control(scene, "stake-out")))
    return [*([button] for button in best), others]


def stake_out_rows(scene: Scene[View]) -> list[Block]:
    """The way back comes first, since staking out cannot be undone."""
    leave = Button("Stake out", _control(scene, "advance", Card.STAKE), "danger")
    return [[Button("Stay on", game_control(scene, "hand"), "primary"), leave]]


def targets_of(scene: Scene[View], verb: str) -> list[int]:
    actions = legal_actions(scene.view.lawn, scene.view.hand)
    return [seat for seat in scene.view.lawn.seats if AIMED[verb](seat) in actions]


def target_rows(scene: Scene[View], verb: str) -> list[Block]:
    lawn = scene.view.lawn
    targets = [
        Button(
            f"{PEG_LETTERS[seat]}: {commentary.clipped(scene.players[seat].name)}, on {lawn.pegs[seat].progress}",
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
    deed = verb.replace("-", " ").capitalize()
    if len(targets) > 1:
        return Button(f"{deed} a rival…", _control(scene, "aim", verb), "danger")
    whom = f"{commentary.clipped(scene.players[targets[0]].name)} ({PEG_LETTERS[targets[0]]})"
    return Button(f"{deed} {whom}", _control(scene, verb, targets[0]), "danger")


def _leaves_early(lawn: Lawn) -> bool:
    return lawn.is_rover(lawn.turn) and not lawn.stake_would_win(lawn.turn)


def _suited(view: View) -> Card | None:
    """The card for the next step, unless a spare one will do."""
    lawn = view.lawn
    return None if spare_card(lawn, view.hand) else way_ahead(lawn, lawn.turn, view.hand)[0].made_with


def _advance_label(lawn: Lawn, card: Card) -> str:
    on_its_own_merit = course.steps_made(card, lawn.pegs[lawn.turn].progress)
    return f"{'Play' if on_its_own_merit else 'Spend'} {card.words}"
