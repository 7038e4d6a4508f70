"""The server, and what members can do on it."""

import asyncio
import random
import socket

import msgspec
from aiohttp import web

from bot.runtime.tasks import Tasks
from tests.loopback import payloads, rest
from tests.loopback.gateway import Gateway
from tests.loopback.limits import RateLimits, Refused
from tests.loopback.world import Guild, Interaction

TOKEN = "made-up.for-the.loopback-server"
SLOW_NETWORK = (0.1, 0.4)

_COMMAND, _COMPONENT, _FORM_ANSWER = 2, 3, 5


class Loopback:
    """Use it with `async with`. Add servers and channels before the bot connects."""

    def __init__(self, shards=1, seed=0):
        self.shards, self.random = shards, random.Random(seed)
        self.guilds, self.interactions = [], {}
        self.calls, self.faults = [], []
        self.watchers = []
        """Each is called with every message that is sent or edited."""
        self.delay = None
        """The least and the most seconds that a request takes. It has its effect somewhere in between."""
        self.upload_seconds = 0
        """How long files take to arrive."""
        self.uploads_wait_for = None
        """An interaction that must be acknowledged before any file arrives."""
        self.in_flight = 0
        self.gateway, self.rest, self._limits = Gateway(self), rest.Rest(self), RateLimits()
        self._channels, self._handlers = {}, Tasks()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.5)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener, backlog=4096).start()
        return self

    async def __aexit__(self, *error):
        self.gateway.forget()
        await self._runner.cleanup()
        # aiohttp does not stop a handler whose client has hung up, so it would outlive the event loop.
        await self._handlers.finish(0)

    def add_guild(self):
        number = 1000 + len(self.guilds)
        self.guilds.append(Guild(number << 22, number % self.shards))
        return self.guilds[-1]

    def channel(self, id):
        if id not in self._channels:
            self._channels = {each.id: each for guild in self.guilds for each in guild.channels}
        return self._channels.get(id)

    def channel_of(self, call):
        """The channel that a request writes to, if any."""
        if call.route == "answer" or call.bucket == "token":
            return getattr(self.interactions.get(call.args[0]), "channel", None)
        return self.channel(int(call.args[0])) if call.bucket else None

    def slash(self, who, channel, words, /, **options):
        return self.deliver(Interaction(who, channel, _COMMAND, payloads.command(words, options)))

    def press(self, member, message, control, values=()):
        """Press a button, given by its label or its JSON, or pick from a menu."""
        found = message.content.control(control) if isinstance(control, str) else control
        assert found is not None, f"no {control!r} on {message.content.text!r}"
        data = {"custom_id": found["custom_id"], "component_type": found["type"], "values": list(values)}
        return self.deliver(Interaction(member, message.channel, _COMPONENT, data, message))

    def submit(self, opened, values):
        """Fill in the form that an interaction opened."""
        boxes = [row.get("component") or row["components"][0] for row in opened.form["components"]]
        rows = [
            {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": value}}
            for box, value in zip(boxes, values, strict=True)
        ]
        data = {"custom_id": opened.form["custom_id"], "components": rows}
        return self.deliver(Interaction(opened.member, opened.channel, _FORM_ANSWER, data, opened.message))

    def repeat(self, earlier, member=None):
        """The same press again, as a new interaction."""
        who = member or earlier.member
        return self.deliver(Interaction(who, earlier.channel, earlier.type, earlier.data, earlier.message))

    def deliver(self, interaction):
        self.interactions[interaction.token] = interaction
        self.gateway.send(interaction.channel.guild, "INTERACTION_CREATE", payloads.interaction(interaction))
        return interaction

    async def _serve(self, request):
        self._handlers.adopt(asyncio.current_task())
        if request.path == "/":
            return await self.gateway.serve(request)
        try:
            body = await request.content.read()
        except ConnectionError:
            return web.Response(status=400)
        call = rest.route(request.method, request.path)
        call.moving = b"GIF89a" in body
        # Parsing the header, as `request.content_type` does, would take a fifth of this server's time.
        call.has_files = request.headers.get("Content-Type", "").startswith("multipart/")
        self.calls.append(call)
        self.in_flight += 1
        try:
            if call.has_files and self.upload_seconds:
                await asyncio.sleep(self.upload_seconds)
            if call.has_files and self.uploads_wait_for:
                await self.uploads_wait_for.answer()
            seconds = self.random.uniform(*self.delay) if self.delay else 0
            if on_the_way := seconds and self.random.uniform(0, seconds):
                await asyncio.sleep(on_the_way)
            response = self._respond(call, request.headers, body)
            if seconds:
                await asyncio.sleep(seconds - on_the_way)
        finally:
            self.in_flight -= 1
        return response

    def _respond(self, call, sent_headers, body):
        try:
            answer, headers = self._carry_out(call, sent_headers, body)
            call.status = 200
        except Refused as refused:
            answer, headers = refused.body, refused.headers
            call.status, call.code = refused.status, answer["code"]
        headers["Content-Type"] = "application/json"
        return web.Response(body=msgspec.json.encode(answer), status=call.status, headers=headers)

    def _carry_out(self, call, sent_headers, body):
        if call.overall:
            if sent_headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            self._limits.count("overall")
        headers = self._limits.count(call.bucket, call.args[0]) if call.bucket else {}
        fault = next((each for each in self.faults if each.times > 0 and each.when(call)), None)
        if fault is not None:
            fault.times -= 1
        if fault is None or fault.carried_out:
            payload, files = rest.read_body(sent_headers.get("Content-Type", ""), body)
            answer = getattr(self.rest, call.route)(payload, files, *call.args)
        if fault is not None:
            raise fault.refusal()
        return answer, headers
