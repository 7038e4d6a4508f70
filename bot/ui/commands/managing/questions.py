"""Asking a manager once. The question is stored, so its button works once, and keeps the reason."""

from msgspec.structs import replace

from bot.host.fair_play import asking
from bot.store.models import Question
from bot.ui.handling.context import Context
from bot.ui.messages.screen import GOLD, Button, Screen, control


async def ask(ctx: Context, question: Question, text: str, label: str) -> None:
    await ctx.host.write(asking.ask, ctx.caller, replace(question, reason=ctx.caller.reason))
    buttons = [
        Button(label, control("manage", "confirm", ctx.caller.request_id), "danger"),
        Button("Cancel", control("manage", "cancel", ctx.caller.request_id)),
    ]
    await ctx.panel(Screen([text, buttons], GOLD))
