"""What every game must pass.

A game joins in with a module of its own name in this folder, which holds:

- `SETUPS`: pairs of options and a number of seats;
- `redeal(state, seat, random)`: the state with everything hidden from that seat dealt afresh.
"""

import io
import random
from functools import cache
from importlib import import_module

import msgspec
import pytest
from PIL import Image

from games.chance import Chance
from games.contract import Briefing, Refusal
from games.record import Act, Record, Ring, TimeOut, replay
from games.registry import GAME_NAMES, rules_for
from tests.conformance.playout import Playout

ENOUGH_TO_END = 5000


def kit(name):
    return import_module(f"tests.conformance.{name}")


@pytest.fixture(
    params=[(name, index) for name in GAME_NAMES for index in range(len(kit(name).SETUPS))],
    ids=lambda param: f"{param[0]}-{param[1]}",
)
def setup(request):
    return request.param


def fresh(setup, seed):
    name, index = setup
    options, seats = kit(name).SETUPS[index]
    return Playout(rules_for(name), options, (False,) * seats, seed)


@cache
def playouts(setup):
    """One long game, one with resignations, and one wound up early."""
    steps = 300 if rules_for(setup[0]).drop_in else ENOUGH_TO_END
    return fresh(setup, 1).run(steps), fresh(setup, 2).run(steps, mishaps=0.04), fresh(setup, 3).run(6)


def some_states(playout, count=25):
    return playout.states[:: max(1, len(playout.states) // count)]


def test_random_play_ends_or_can_be_closed(setup):
    for playout in playouts(setup):
        rules, last = playout.rules, playout.state
        assert len(playout.entries) < ENOUGH_TO_END
        assert len(rules.outcome(last).places) in (0, playout.seats)
        assert not rules.turns(last)
        assert not rules.timers(last)
        assert not any(rules.actions(last, seat) for seat in range(playout.seats))
        assert not +playout.held


def test_a_game_can_be_wound_up_at_any_moment_with_no_winner(setup):
    playout = playouts(setup)[0]
    for state in some_states(playout):
        if playout.rules.outcome(state) is None:
            closed = playout.rules.wind_up(state, Chance(b"closing")).state
            assert playout.rules.outcome(closed).winners == ()


def test_a_game_that_everybody_abandons_moves_on(setup):
    playout = fresh(setup, 4)
    rules = playout.rules
    for _ in range(30):
        if playout.over:
            break
        before, timers = rules.turns(playout.state), rules.timers(playout.state)
        if before:
            playout.apply(TimeOut(before[0].seat))
            assert before[0] not in rules.turns(playout.state)
        else:
            playout.apply(Ring(timers[0].name))
            assert timers[0] not in rules.timers(playout.state)


def test_a_state_survives_saving_and_loading(setup):
    for playout in playouts(setup):
        for state in some_states(playout):
            assert msgspec.json.decode(msgspec.json.encode(state), type=playout.rules.state_type) == state


def test_a_record_replays_to_the_same_states(setup):
    for playout in playouts(setup):
        record = msgspec.json.decode(msgspec.json.encode(playout.record()), type=Record)
        assert list(replay(playout.rules, record)) == playout.states


def test_a_refusal_changes_nothing(setup):
    playout = playouts(setup)[0]
    rules, refusals = playout.rules, 0
    acts = [entry for entry in playout.entries if isinstance(entry, Act)]
    for number, state in enumerate([*some_states(playout), playout.state]):
        saved = msgspec.json.encode(state)
        for act in random.Random(number).sample(acts, min(len(acts), 10)):
            action = msgspec.convert(act.action, rules.action_type)
            try:
                rules.act(state, 0, action, Chance(b"refusals"))
            except Refusal as refusal:
                refusals += 1
                assert str(refusal).endswith((".", "?", "!"))
            else:
                assert rules.outcome(state) is None
            assert ":" not in rules.moment(state, 0, action)
            assert msgspec.json.encode(state) == saved
    assert refusals


def test_no_view_leaks_a_secret(setup):
    playout = playouts(setup)[0]
    rules, redealt = playout.rules, 0
    for number, state in enumerate(some_states(playout)):
        if rules.outcome(state) is None:
            for seat in (None, *range(len(playout.computers))):
                other = kit(rules.name).redeal(state, seat, random.Random(number))
                redealt += other != state
                assert rules.view(other, seat) == rules.view(state, seat)
    assert redealt


def test_the_computer_always_has_a_legal_move(setup):
    playout = playouts(setup)[0]
    rules = playout.rules
    if rules.drop_in:
        pytest.skip("its computer plays only a seat that it took as a computer")
    for level in rules.levels:
        for state in some_states(playout, 2 if level in rules.searching_levels else 25):
            for turn in rules.turns(state):
                action = rules.computer(rules.view(state, turn.seat), Briefing(level), Chance(b"whims"))
                assert rules.act(state, turn.seat, action, Chance(b"deal")).state != state


def test_every_state_can_be_drawn_within_discords_limits(setup):
    draw = import_module(f"images.{setup[0]}").draw
    for playout in playouts(setup):
        names = tuple(f"{'W' * 30} {seat}" for seat in range(playout.seats))
        for state in [*some_states(playout, 4), playout.state]:
            for view in (playout.rules.view(state, None), playout.rules.open_view(state)):
                picture = draw(view, names)
                width, height = Image.open(io.BytesIO(picture.png)).convert("RGB").size
                assert width * height >= 600 * 600
                assert len(picture.png) < 100_000
                assert 0 < len(picture.alt) <= 1024
