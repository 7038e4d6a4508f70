"""Every use of discord.py's private names, which is why its minor version is pinned.

The library builds a whole `Message` from each press, each answer and each echo of an edit. Parlour reads
none of them, and cannot spare the time.
"""

import secrets
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.messages.screen import Screen

_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_DEFER_UPDATE = discord.InteractionResponseType.deferred_message_update.value
_DEFER_MESSAGE = discord.InteractionResponseType.deferred_channel_message.value
_SECONDS_A_REQUEST = 30


def limit_requests(client: discord.Client) -> None:
    """Give every request a time limit. Call it after logging in.

    Cancelling a call would not do: if discord.py is waiting out the overall limit, it never sends again.
    """
    if session := client.http._HTTPClient__session:  # type: ignore[attr-defined]
        session._timeout = aiohttp.ClientTimeout(total=_SECONDS_A_REQUEST)


def skip_unread_parts(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_the_old_screen(data: Any) -> None:
        if "message" in data:
            data = data | {"message": data["message"] | {"components": [], "attachments": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = without_the_old_screen
    parsers["MESSAGE_UPDATE"] = lambda data: None


async def answer_by_editing(interaction: discord.Interaction, screen: Screen) -> None:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    message, files = screen.as_json()
    await _send(interaction._session, route, {"type": _UPDATE_MESSAGE, "data": message}, files)


async def defer_past_upload(interaction: discord.Interaction) -> None:
    """Defer at once. discord.py queues by token, so it would wait for the answer in flight."""
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{token}/callback",
        webhook_id=interaction.id,
        token=interaction.token,
    )
    thinking = {"type": _DEFER_MESSAGE, "data": {"flags": discord.MessageFlags(ephemeral=True).value}}
    await _send(interaction._session, route, {"type": _DEFER_UPDATE} if interaction.message else thinking, [])


async def edit_with_token(token: discord.Webhook, message_id: int | None, screen: Screen) -> None:
    """Edit a message. With no id, it is the one that the token's press was on, or was answered with."""
    path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message_id or '@original'}"
    route = Route("PATCH", path, webhook_id=token.id, webhook_token=token.token)
    await _send(token.session, route, *screen.as_json())


async def _send(
    session: aiohttp.ClientSession, route: Route, body: dict[str, Any], files: list[discord.File]
) -> None:
    """Send one request through discord.py's adapter, which does the retrying and the rate limiting."""
    sender: Any = _InOneWrite(session, files) if files else session
    await async_context.get().request(route, sender, payload=body, files=files)


@dataclass
class _InOneWrite:
    """Stands in for the session, which would send each piece of a form with a system call of its own."""

    session: aiohttp.ClientSession
    files: list[discord.File]

    def request(self, method: str, url: str, *, data: str, headers: dict[str, str], **options: Any) -> Any:
        boundary = secrets.token_hex(16)
        start = f"--{boundary}\r\nContent-Disposition: form-data; name="
        pieces = [f'{start}"payload_json"\r\n\r\n{data}'.encode()]
        for number, file in enumerate(self.files):
            head = f'{start}"files[{number}]"; filename="{quote(file.filename)}"\r\n'
            pieces.append(f"{head}Content-Type: application/octet-stream\r\n\r\n".encode() + file.fp.read())
        form = b"\r\n".join([*pieces, f"--{boundary}--\r\n".encode()])
        headers = headers | {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.session.request(method, url, data=form, headers=headers, **options)
