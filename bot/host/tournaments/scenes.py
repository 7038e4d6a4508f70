"""Tournaments as the UI is given them. A live one's seed is left out."""

from dataclasses import dataclass

from bot.host.desk import Caller, Desk
from bot.host.tournaments import progress
from bot.store import guilds
from bot.store.tournaments import records, tips
from bot.store.tournaments.models import Entrant, Tipster, Tournament
from games.chance import seed_hash
from games.registry import title_of


@dataclass(frozen=True)
class TournamentScene:
    tournament: Tournament
    seed_hash: str
    holders: list[Entrant]
    """Who held the title when it opened."""
    tipsters: list[Tipster]
    """The best, once it has been won."""
    to_ping: tuple[int, ...]
    """Whom its announcement is for, less those who take no pings."""

    @property
    def owes_announcement(self) -> bool:
        status = self.tournament.status
        return status in ("check-in", "over") and status != self.tournament.announced


def scene(desk: Desk, tournament_id: int, caller: Caller | None = None) -> TournamentScene:
    tournament = progress.load(desk, tournament_id, caller)
    guilds.require_whole(desk.tx, tournament.guild_id)
    hashed, is_won = seed_hash(bytes.fromhex(tournament.seed)), tournament.ending == "won"
    if tournament.status != "over":
        tournament.seed = ""
    earlier = records.entrants(desk.tx, tournament.follows) if tournament.follows else []
    return TournamentScene(
        tournament,
        hashed,
        [each for each in earlier if each.place == 1 and each.member_id > 0],
        tips.best(desk.tx, tournament.id, winners_that_count(tournament)) if is_won else [],
        () if tournament.status in ("open", "playing") else _to_ping(desk, tournament),
    )


def winners_that_count(tournament: Tournament) -> dict[int, int]:
    """For tips: the winner of each match that was begun and was not left to a lot."""
    return {
        number: match.winner
        for number, match in enumerate(tournament.matches)
        if match.has_begun and match.winner is not None and match.decision != "lot"
    }


def history(desk: Desk, caller: Caller, offset: int, most: int) -> list[TournamentScene]:
    """A server's tournaments, the newest first."""
    return [scene(desk, each) for each in records.latest(desk.tx, caller.guild_id, offset, most)]


def message_link(tournament: Tournament) -> str:
    message = f"/{tournament.message_id}" if tournament.message_id else ""
    return f"https://discord.com/channels/{tournament.guild_id}/{tournament.channel_id}{message}"


def tournament_link(tournament: Tournament) -> str:
    return f"[{title_of(tournament.game)} {tournament.plan.format}]({message_link(tournament)})"


def _to_ping(desk: Desk, tournament: Tournament) -> tuple[int, ...]:
    concerned = (
        each.member_id
        for each in tournament.entrants
        if each.member_id > 0 and not each.gone and (tournament.ending != "won" or each.place == 1)
    )
    return tuple(each for each in concerned if guilds.notify(desk.tx, tournament.guild_id, each) != "off")
