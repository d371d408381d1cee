"""Who watches whom. The server passes a player's sight on unread, to those who may see it."""

from tui.lobby import wire
from tui.lobby.messages import Doing, Seen, Veil, Watched
from tui.ssh.member import Member
from tui.ssh.races import racers_of


def watch(watcher: Member, player: Member | None) -> None:
    """With None, stop."""
    if earlier := watcher.watching:
        earlier.watchers.remove(watcher)
        earlier.send(Watched(len(earlier.watchers)))
        if not earlier.watchers:
            earlier.sight = ""  # They send no more, so it would go stale.
    watcher.watching = player
    if player:
        player.watchers.add(watcher)
        player.send(Watched(len(player.watchers)))
        watcher.send(_seen(player, _veil(watcher, player)))


def show(player: Member) -> None:
    """Call when anything that their watchers see has changed."""
    made: dict[Veil | None, tuple[Seen, bytes]] = {}
    for watcher in player.watchers:
        if (veil := _veil(watcher, player)) not in made:
            seen = _seen(player, veil)
            made[veil] = seen, wire.encode(seen)
        watcher.send(*made[veil])


def send_away(player: Member) -> None:
    """The player has hidden, or gone."""
    for watcher in tuple(player.watchers):
        watch(watcher, None)
        watcher.send(gone(player.number))


def gone(number: int) -> Seen:
    return Seen(number, Doing(), "", Veil.GONE, None)


def _veil(watcher: Member, player: Member) -> Veil | None:
    game, daily = player.doing.game, player.doing.daily
    if watcher.is_racing or _races_from_another_window(watcher, player):
        return Veil.RACING
    # Guests have dailies of their own, so finishing one of those counts for no other.
    if daily and not ((game, daily) in watcher.dailies and bool(watcher.key) == bool(player.key)):
        return Veil.DAILY
    return Veil.IDLE if not game else None if player.sight else Veil.COVERED


def _races_from_another_window(watcher: Member, player: Member) -> bool:
    if not (watcher.key and player.raced):
        return False
    race = player.raced.race
    return any(racer.key == watcher.key and race.has_in(racer) for racer in racers_of(race))


def _seen(player: Member, veil: Veil | None) -> Seen:
    race = player.raced.race.view(outside=True) if player.raced else None
    return Seen(player.number, player.doing, "" if veil else player.sight, veil, race)
