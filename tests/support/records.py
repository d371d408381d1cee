"""Made-up games for tests of the store, which doesn't care whether their moves are legal."""

from dataclasses import asdict
from itertools import count

from engines.mines.settings import Settings
from engines.record import Move, Moves, Record, Result
from tui.launch import Host

BEGINNER = Settings(9, 9, 10)
SEEDS = count(1000)


def game(*actions, seed=None, settings=BEGINNER, **fields):
    moves = Moves(Move(100 * number, action) for number, action in enumerate(actions))
    return Record("mines", asdict(settings), next(SEEDS) if seed is None else seed, moves=moves, **fields)


def outcome(seconds=None, mode=BEGINNER.mode):
    """A win in that time, or a loss."""
    return Result(seconds is not None, mode, seconds, {"bbbv": 20, "bbbv_per_second": 20 / (seconds or 99)})


def finish(store, seconds=None, record=None, mode=BEGINNER.mode):
    """Finish a game as a pane does, and say whether it was a best."""
    record = record or game("o0")
    record.elapsed = int(1000 * (seconds or 99))
    best = store.standing(record, outcome(seconds, mode)).is_best
    store.save(record, outcome(seconds, mode))
    return best


def host(folder, player="SHA256:ann", name="ann", quota=10**7):
    return Host(player, name, folder / "leaderboard.sqlite3", "a secret", quota)
