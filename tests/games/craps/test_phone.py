"""The fullest boards and panels, measured in Chromium at the size of a phone."""

import sqlite3
import time
from contextlib import closing, contextmanager
from itertools import count

import pytest
from msgspec.structs import replace

from bot.host.caller import Caller
from bot.host.tables import play, turns
from bot.host.tables.session import Session
from bot.store import guilds
from bot.store.models import Person
from games.craps.actions import Bet, ChangePack, Cut, Dismiss, Ready
from games.craps.stakes import open_wagers
from games.craps.table import State
from tests.games.craps.table import stacked
from tests.support.browser import ONE_SCREEN, PHONE, also_in_german, demo_page
from tests.support.databases import unit_of_work

pytestmark = pytest.mark.browser


class Crowd:
    """The demo has four members, so the rest act on its database through the host."""

    def __init__(self, database):
        self.database, self.ids = database, count(1)

    @contextmanager
    def work(self):
        with closing(sqlite3.connect(self.database, timeout=10)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield unit_of_work(connection, time.time())

    def act(self, seat, action):
        with self.work() as work:
            game = Session.load(work, 1).game
            member_id = game.players[seat].member_id if seat < len(game.players) else 1000 + seat
            person = Person(member_id, f"{'W' * 30}{seat:02}", f"member{seat}")
            play.act(work, Caller(person, game.guild_id, game.channel_id, next(self.ids)), 1, action, None)

    @contextmanager
    def session(self):
        with self.work() as work:
            session = Session.load(work, 1)
            yield session
            turns.continue_game(session)


def switch_motion_off(crowd):
    """Every moving throw takes four seconds."""
    with crowd.session() as session:
        settings = replace(session.bank.settings, motion=False)
        guilds.save_settings(session.work.tx, session.game.guild_id, settings)


def stack(crowd, *totals):
    with crowd.session() as session:
        table, top, rest = session.state.table, "", session.state.pack
        for total in totals:
            pack = stacked(State(table, rest), total).pack
            top, rest = top + pack[:2], pack[2:]
        session.state = State(table, top + rest)


def test_a_newcomer_who_never_scrolls_has_the_picture_and_the_next_button_for_ten_decisions(tmp_path):
    """Her friend acts through the host, and is always ready before she throws, so no clock matters."""
    crowd, friend = Crowd(tmp_path / "demo.db"), 2
    rounds = [(7,), (2,), (8, 5, 8), (11,), (3,), (7,), (9, 9), (12,), (11,), (4, 7)]
    with demo_page(crowd.database, *PHONE) as demo:

        def press(*labels):
            for label in labels:
                demo.assert_in_view(label)
                assert not demo.press(label)["rejected"]

        demo.slash("craps open")
        for number, (come_out, *for_the_point) in enumerate(rounds):
            if number == 1:
                switch_motion_off(crowd)
            crowd.act(friend, Bet("flat", 0, False, 25))
            press(*(["Same again"] if number else ["Bet with shooter", "25"]))
            stack(crowd, come_out)
            press("Throw")
            if come_out == 8:
                press("Bet with shooter", "25")
            if for_the_point:
                crowd.act(friend, Ready())
                stack(crowd, *for_the_point)
                press("Keep throwing")
            has_won = for_the_point[-1] != 7 if for_the_point else come_out in (7, 11)
            demo.expect_text("Ann takes 25 from W" if has_won else "takes 25 from Ann", 60)
        demo.assert_in_view("Same again")
    with crowd.work() as work:
        assert Session.load(work, 1).state.table.throws == sum(map(len, rounds))


@also_in_german
def test_every_board_and_panel_of_a_crowded_table_fits_one_screen(tmp_path, language):
    crowd, others, heights = Crowd(tmp_path / "demo.db"), range(2, 13), {}
    with demo_page(crowd.database, *PHONE, language) as demo:
        demo.slash("craps open")
        crowd.act(0, Dismiss())
        for seat in others:
            crowd.act(seat, Bet("one-throw", 12, True, 100))
        crowd.act(2, ChangePack())
        crowd.act(2, Cut())
        with crowd.session() as session:
            session.change_player(0, name="W" * 32, misses=2)
            session.state = stacked(session.state, 8)
        demo.slash("game show")
        demo.expect_words("**{amount}** chips have no taker", amount="1[,.]100")
        heights["no takers, and a slow shooter"] = demo.height()
        demo.press("Throw")
        assert demo.is_moving()
        heights["moving"] = demo.height()
        demo.rest()
        demo.expect_words("came back")
        heights["chips came back"] = demo.height()

        with crowd.session() as session:
            wagers = open_wagers(session.state.table)
        for number, wager in enumerate(wagers):
            crowd.act(0, Bet(wager.kind, wager.number, True, 30))
            crowd.act(others[number % 9], Bet(wager.kind, wager.number, bool(number % 2), 35))
        with crowd.session() as session:
            session.change_player(0, misses=2)
        demo.slash("game show")
        heights["every bet"] = demo.height()
        for member, label, words in (
            ("Ann", "My seat", "Your seat"),
            ("Ann", "More bets", "chance to win"),
            ("Bob", "Take a bet", "open offers"),
            ("Bob", "Bet against", "twice your bet is held"),
        ):
            demo.be(member)
            demo.press(label)
            demo.expect_words(words)
            heights[label] = demo.height()
        demo.be("Ann")
        for label in ("Add computer", "Throw"):
            demo.press(label)
            heights[label] = demo.height(demo.message_with("Rules"))
    print(heights)
    assert {name: height for name, height in heights.items() if height > ONE_SCREEN} == {}
