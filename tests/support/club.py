"""A server on SimCord with the real bot in it."""

from contextlib import asynccontextmanager, closing, nullcontext
from itertools import islice
from pathlib import Path

import discord
import msgspec
import simcord
from simcord.backend.models import Overwrite
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.demo.internals import fast_polling, set_clock
from bot.host.scene import LOADING_SECONDS
from bot.settings import Settings
from bot.store.databases.opening import snapshot
from games.registry import rules_for
from tests.support import messages
from tests.support.databases import audit, audit_chips, connect

NAMES = ("Ann", "Bob", "Cat", "Dev")


class Club:
    """Members ann, bob, cat and dev, the moderator mod, and one channel."""

    def __init__(self, env, database):
        self.env, self.database = env, database
        self.link = self._kept = None
        self.waits_for_rest = True
        """Whether each action lets its moving picture finish, as a patient member would."""
        self.has_made_up_results = False
        """Whether ratings or tallies are stored with no games behind them, which the audit would find."""
        self.is_audited = True
        self.real_games = "TRUE"
        """The condition that finds the games with boards, in a server crowded with made-up ones."""
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob, self.cat, self.dev = self.members = [self.member(name) for name in NAMES]
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        self.mod = self.member("Mod", roles=[self.guild.create_role("Moderators", permissions=powers)])

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name.lower(), global_name=name), **details)

    async def slash(self, member, command, /, channel=None, **options):
        return await self._done(await member.slash(channel or self.channel, command, **options))

    async def press(self, member, label, message=None):
        """Press a button, by default on the board."""
        return await self._done(await member.click(message or self.board(), label=label))

    async def pick(self, member, label, message=None):
        """Pick the option with that label from whichever menu has it."""
        message = message or self.board()
        custom_id, options = next(each for each in messages.menus(message).items() if label in each[1])
        return await self._done(await member.select(message, [options[label]], custom_id=custom_id))

    async def press_stale(self, member, custom_id, message=None, values=None):
        """Press a control that the member's screen still shows, though the message has since been edited."""
        message = message or self.board()
        stored = self.env.backend.get_message(
            getattr(message, "channel_id", None) or message.channel.id, message.id
        )
        data = {"custom_id": custom_id, "component_type": 2}
        data |= {"component_type": 3, "values": values} if values else {}
        return await self._done(await simcord.actors._component_interaction(member, stored, data))

    async def quick_start(self, member, game, channel=None):
        """Open a game's usual lobby or table, by the button that earlier releases put in `/play`."""
        menu = panel(await self.slash(member, "play", channel))
        return await self.press_stale(member, f"play:start:{game}", menu)

    async def resign(self, member, channel=None):
        """Resign, and say yes if asked. Return the last answer."""
        result = await self.slash(member, "game resign", channel)
        asked = [
            each
            for each in (result.response, *result.followups)
            if each and "Yes, resign" in messages.buttons(each)
        ]
        return await self.press(member, "Yes, resign", asked[0]) if asked else result

    async def _done(self, result):
        if self.waits_for_rest:
            await self.rest()
        return answered(result)

    def is_moving(self, message=None):
        return any(each.filename.endswith(".gif") for each in (message or self.board()).attachments)

    async def rest(self):
        """Let any moving picture in the channel play to its end."""
        newest = reversed(list(islice(self._newest_first(), 8)))
        moving = [
            each for each in newest if any(file["filename"].endswith(".gif") for file in each.attachments)
        ]
        for message in [to_discord_message(self.env, each) for each in moving]:
            await self.wait(messages.gif_seconds(self.picture(message)) + LOADING_SECONDS + 0.001)

    def _newest_first(self, channel=None):
        """The public messages as SimCord stores them. Making discord.py's from them all would be slow."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return (stored[id] for id in sorted(stored, reverse=True) if stored[id].visible_to(None))

    def public(self, channel=None):
        return [each for each in (channel or self.channel).history() if not each.flags.ephemeral]

    def message(self, id, channel=None):
        return to_discord_message(
            self.env, next(each for each in self._newest_first(channel) if each.id == id)
        )

    def board(self, channel=None):
        """The newest public message that is a game's."""
        return to_discord_message(self.env, self._stored_board(channel))

    def _stored_board(self, channel):
        query = f"SELECT message_id FROM games WHERE {self.real_games}"
        known = {message_id for (message_id,) in self.sql(query)}
        return next(each for each in self._newest_first(channel) if each.id in known)

    def text(self, channel=None):
        return messages.text(self._stored_board(channel))

    def buttons(self, channel=None):
        return messages.buttons(self._stored_board(channel))

    async def read(self, member=None, channel=None):
        """What `/game read` says, by default to an onlooker, without the escapes that nobody hears."""
        result = await (member or self.mod).slash(channel or self.channel, "game read")
        said = "\n".join(messages.text(each) for each in (result.response, *result.followups))
        return messages.as_heard(said)

    def picture(self, message=None):
        return self.env.backend.cdn.get((message or self.board()).attachments[0].url)

    def sql(self, query, *values):
        if isinstance(self.database, Path):
            with self._connection() as connection:
                return connection.execute(query, values).fetchall()
        self.link = self.link if self.link and self.link.is_open else connect(self.database)
        cursor = self.link.execute(query, values)
        return cursor.fetchall() if cursor.description else []

    def _connection(self):
        """A new connection must parse the whole schema, so one is kept for as long as the bot has its own."""
        database = self.env.bot.host.database
        if not database._writer.is_open:
            return closing(connect(self.database))
        if self._kept is None:
            self._kept, close = connect(self.database), database.close

            async def close_both():
                self._kept.close()
                self._kept, database.close = None, close
                await close()

            database.close = close_both
        return nullcontext(self._kept)

    def state(self):
        """The stored state of the newest game that has begun."""
        name, state = self.sql("SELECT name, state FROM games WHERE state != '' ORDER BY id DESC LIMIT 1")[0]
        return msgspec.json.decode(state, type=rules_for(name).state_type)

    def stack(self, state, game_id=None):
        """Put a game, by default the newest, in a chosen state. The next press or `/game show` shows it."""
        self.sql(
            "UPDATE games SET state = ? WHERE id = coalesce(?, (SELECT max(id) FROM games))",
            msgspec.json.encode(state).decode(),
            game_id,
        )

    def chips(self, member):
        """Free and at stake. Somebody who has never used their chips has no account yet."""
        query = "SELECT coalesce(sum(balance), 0) FROM accounts WHERE owner_id = ? AND kind = ?"
        return tuple(self.sql(query, member.id, kind)[0][0] for kind in ("free", "stake"))

    def pings(self):
        """The members notified by new messages so far, in order."""
        notified = []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            message = body.get("data") or body
            if (
                request.method == "POST"
                and body.get("type", 4) == 4
                and (allowed := message.get("allowed_mentions"))
            ):
                assert not allowed.get("parse") and not allowed.get("roles")
                notified += map(int, allowed.get("users", ()))
        return notified

    async def gateway_event(self, name, *args):
        with self.env._bot_scope():
            self.env.bot.dispatch(name, *args)
        await self.env.settle()

    async def backend(self, deed, *args, **details):
        """Something that SimCord can do to a server but has no public call for."""
        getattr(self.env.backend, deed)(*args, **details)
        await self.env.settle()

    async def lock(self, thread, locked=True):
        await self.backend("edit_channel", thread.id, {}, thread_metadata={"locked": locked})

    async def deny(self, member=None, channel=None, **permissions):
        """Take permissions away, by default from the bot in the channel."""
        denied = Overwrite((member or self.env.bot.user).id, 1, 0, discord.Permissions(**permissions).value)
        await self.backend("set_overwrite", (channel or self.channel).id, denied)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def stop(self):
        # What is left is asleep on the simulated clock, and the bot would give it four real seconds.
        await self.env.bot.host.tasks.finish(0)
        await self.env.bot.close()

    async def restart(self, outage=0):
        await self.stop()
        await self.env.advance_time(outage)
        await self.env.restart_bot(create_bot(Settings(database=self.database)))


def answered(result):
    assert result.acknowledged, "the interaction was never answered"
    return result


def private(result):
    """The text of the private answer to a command or a press."""
    return messages.text(panel(result))


def panel(result):
    """The private message that answered a command or a press. An offer of a lesson may follow it."""
    replies = [each for each in (result.response, *result.followups) if each is not None and each.ephemeral]
    answers = [each for each in replies if not is_offer(each)]
    assert answers, "there was no private answer"
    return answers[-1]


def is_offer(message):
    return any(label.startswith("New to ") for label in messages.buttons(message))


@asynccontextmanager
async def open_club(database, rooms=(), now=None):
    """The server is made before the bot starts, so its ids are the same every time."""
    with fast_polling():
        # The limit covers a whole wait, however many days it is, so it must allow for a slow machine.
        env = simcord.Env(create_bot(Settings(database=database)), settle_timeout=120)
        club = Club(env, database)
        club.rooms = {name: club.guild.create_text_channel(name) for name in rooms}
        set_clock(env, now or env.now())
        await env.start()
        try:
            yield club
            await env.settle()
        finally:
            await club.stop()
            await env.shutdown()
            if club.link:
                club.link.close()
    env.raise_errors()
    if club.is_audited:
        with snapshot(database) as tx:
            assert (audit_chips if club.has_made_up_results else audit)(tx).differences == []
    for request in env.http_requests:
        if isinstance(request.json, dict):
            assert not messages.limits_broken(request.json.get("data") or request.json), request.path
