"""The bot as a child process, which can be started, signalled and started again."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress

import psutil

from tests import CHECKOUT
from tests.loopback.server import TOKEN
from tests.loopback.world import until
from tests.support.postgres import typed


def _arguments(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


class BotProcess:
    """Use it with `async with`, which leaves no process behind. All that it prints is added to one log."""

    backups = None
    """A folder for nightly backups, which are otherwise off."""

    def __init__(
        self,
        server,
        folder,
        *,
        hurry=True,
        module="tests.loopback.launch",
        name="bot",
        database=None,
        shards=None,
    ):
        self.server, self.folder = server, folder
        self.database = database or folder / "parlour.db"
        self.shards = shards
        """Those that it runs, if it shares the bot with other processes."""
        self.process = None
        self._log = folder / f"{name}.log"
        self._command = ["-m", module, str(server.port), *["--hurry"] * hurry]

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        if self.running:
            await self.stop(signal.SIGKILL)

    @property
    def running(self):
        return self.process is not None and self.process.returncode is None

    @property
    def log(self):
        return self._log.read_text()

    def children(self):
        """The bot's own child processes, by job."""
        found = psutil.Process(self.process.pid).children()
        return {job: each for each in found for job in ("painter", "worker") if job in _arguments(each)}

    def shards_held(self):
        """Those whose events Discord is sending to this process."""
        with suppress(psutil.NoSuchProcess):
            ports = {each.laddr.port for each in psutil.Process(self.process.pid).net_connections()}
            return self.server.gateway.shards_at(ports)
        return []

    async def spawn(self, **environment):
        settings = {"DISCORD_TOKEN": TOKEN, "PARLOUR_SHARDS": str(self.server.shards)}
        settings |= {"PARLOUR_BACKUPS": str(self.backups or "off")}
        settings |= {"PARLOUR_SHARD_IDS": ",".join(map(str, self.shards or ()))} | environment
        with self._log.open("ab") as log:
            self.process = await self._python(self._command, settings, stdin=PIPE, stdout=log)

    async def start(self, **environment):
        await self.spawn(**environment)
        await self.connected(self.shards or range(self.server.shards))

    async def connected(self, shards):
        gateway = self.server.gateway
        await until(lambda: not self.running or all(map(gateway.connected, shards)), 90, "the bot to connect")
        assert self.running, f"the bot stopped:\n{self.log[-2000:]}"

    async def stop(self, how=signal.SIGTERM):
        """Send a signal, and give the exit code."""
        held = self.shards and self.shards_held()
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        code = await self.exit_code()
        self.server.gateway.forget(held)
        return code

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def parlour(self, *arguments, module="bot"):
        """Run a command that needs no token, such as `audit`, and give its exit code and output."""
        process = await self._python(["-m", module, *map(str, arguments)], {}, stdout=PIPE)
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    async def _python(self, arguments, settings, **pipes):
        # A developer's own token and settings stay out: no variables, and no .env in the working folder.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "PARLOUR_"))}
        ours = {"PYTHONPATH": str(CHECKOUT), "PARLOUR_DATABASE": typed(self.database)}
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=self.folder,
            env=inherited | ours | settings,
            stderr=STDOUT,
            **pipes,
        )
