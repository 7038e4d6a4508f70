"""Parlour writes the form of an upload itself, so another library must be able to read it."""

import json

import aiohttp
import discord
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot.ui.messages import shortcuts
from bot.ui.messages.screen import Download, Screen
from images.canvas import Picture

AWKWARD = b"\r\n--\r\n\r\n" + bytes(range(256)) + b"\r\n"


async def test_an_upload_arrives_whole_and_again_after_a_refusal(monkeypatch):
    forms = []

    async def take(request):
        form = await request.post()
        files = {
            name: (each.filename, each.file.read()) for name, each in form.items() if name != "payload_json"
        }
        forms.append((json.loads(form["payload_json"])["components"][0]["components"][0]["content"], files))
        answer, status = ({"retry_after": 0}, 429) if len(forms) == 1 else ({}, 200)
        return web.Response(
            body=json.dumps(answer).encode(),
            status=status,
            headers={"Via": "1", "Content-Type": "application/json"},
        )

    (app := web.Application()).router.add_patch("/{path:.*}", take)
    async with Server(app, host="127.0.0.1") as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        screen = Screen(["Zoë bats 🏏", Picture(AWKWARD, "a board"), Download("game-1.json", b"{}")])
        await shortcuts.edit_with_token(discord.Webhook.partial(1, "token", session=session), None, screen)
    files = {"files[0]": ("picture0.png", AWKWARD), "files[1]": ("game-1.json", b"{}")}
    assert forms == [("Zoë bats 🏏", files)] * 2
