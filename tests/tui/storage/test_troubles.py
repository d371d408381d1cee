"""Whatever is wrong with the file, play goes on, the player is told once, and nothing is destroyed."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from support.records import finish, game, host

from engines.errors import InputError
from tui.storage import database, games, queries, schema
from tui.storage import store as store_module
from tui.storage.files import FILE_NAME, reading

NOBODY = 65534


@pytest.fixture
def file(tmp_path, open_store):
    """A closed store of 30 won games and an unfinished one."""
    store = open_store()
    for _ in range(30):
        finish(store, 5)
    store.save(game("o1", seed=7))
    store.remember("app", tab="snake")
    store.close()
    return tmp_path / FILE_NAME


def run(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def play_a_little(store):
    store.unfinished("mines")
    store.ask(lambda db: list(queries.all_finished(db)))
    store.remember("app", tab="24")
    for _ in range(3):
        finish(store, 4)
    store.close()


def wins(store):
    return sum(tally.won for tally in store.ask(queries.tallies))


def flip_a_bit(file, inside):
    data = bytearray(file.read_bytes())
    data[data.index(inside) + len(inside) // 2] ^= 1
    file.write_bytes(data)


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"Dear diary," * 500),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:10_000]),
    "pages lost": lambda file: file.write_bytes(file.read_bytes()[:8192].ljust(file.stat().st_size, b"\xff")),
    "table missing": lambda file: run(file, "DROP TABLE moves"),
    "moves garbled": lambda file: run(file, "UPDATE moves SET run = x'0102'"),
    "moves of another type": lambda file: run(file, "UPDATE moves SET run = 5"),
    "seed garbled": lambda file: run(file, "UPDATE games SET seed = 'x'"),
    "preference garbled": lambda file: run(file, "UPDATE preferences SET value = '{'"),
    "one bit of a preference": lambda file: flip_a_bit(file, games.pack("snake")),
    "moves misplaced": lambda file: run(file, "UPDATE moves SET first = 9"),
    "another program's": lambda file: run(file, "PRAGMA application_id = 1"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_store_is_set_aside_whole(kind, file, open_store, problems):
    earlier = file.with_name("damaged-1.sqlite3")
    earlier.write_text("from an earlier time")
    DAMAGE[kind](file)
    damaged = file.read_bytes()
    play_a_little(open_store())
    assert file.with_name("damaged-2.sqlite3").read_bytes() == damaged
    assert earlier.read_text() == "from an earlier time"
    assert wins(open_store()) == 3
    assert len(problems) == 1
    assert "damaged-2.sqlite3" in problems[0]


def test_no_random_damage_raises(file, open_store, tmp_path):
    sound, chance = file.read_bytes(), Random(1)
    for number in range(60):
        damaged = bytearray(sound)
        for _ in range(chance.choice([5, 100])):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        (home := tmp_path / str(number)).mkdir()
        (home / FILE_NAME).write_bytes(damaged)
        store = open_store(home=home)
        play_a_little(store)
        assert any(path.stat().st_size >= len(sound) for path in home.iterdir())


def test_a_second_copy_follows_to_the_fresh_store(file, open_store):
    one, other = open_store(), open_store()
    run(file, "UPDATE moves SET run = x'0102'")
    play_a_little(one)
    for _ in range(3):
        finish(other, 4)
    other.close()
    assert wins(open_store()) == 6


def test_a_newer_store_is_left_untouched(file, open_store, problems):
    run(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    store = open_store()
    assert finish(store, 9)
    assert wins(store) == 1
    play_a_little(store)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert len(problems) == 1
    assert "newer version" in problems[0]


def test_a_store_that_becomes_newer_during_play_is_left_alone(file, open_store, problems):
    store = open_store()
    run(file, "PRAGMA user_version = 99")
    play_a_little(store)
    assert run(file, "SELECT count(*) FROM games") == [(31,)]
    assert len(problems) == 1


def test_a_migration_runs_once_and_a_command_only_reads(file, open_store, monkeypatch, problems):
    later = [*schema.MIGRATIONS, ["ALTER TABLE games ADD COLUMN note TEXT"]]
    for module in (schema, database):
        monkeypatch.setattr(module, "MIGRATIONS", later)
    with reading(file.parent) as db:
        assert db.execute("SELECT count(*), max(note) FROM games").fetchone() == (31, None)
    assert run(file, "PRAGMA user_version") == [(len(later) - 1,)]
    assert wins(open_store()) == wins(open_store()) == 30
    assert run(file, "PRAGMA user_version") == [(len(later),)]
    assert problems == []


@pytest.fixture
def own_folder():
    """A folder, and for the test's length a user whom permissions bind, as they don't bind root."""
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        with TemporaryDirectory() as name:
            yield Path(name)
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize("locked", [["."], [FILE_NAME], [FILE_NAME, "."]], ids=" and ".join)
def test_a_read_only_store_is_still_shown(locked, open_store, problems, own_folder):
    play_a_little(open_store(home=own_folder))
    before = (own_folder / FILE_NAME).read_bytes()
    for name in locked:
        (own_folder / name).chmod(0o500)
    store = open_store(home=own_folder)
    assert wins(store) == 3
    play_a_little(store)
    with reading(own_folder) as db:
        assert len(list(queries.all_finished(db))) == 3
    assert [path.read_bytes() for path in own_folder.iterdir()] == [before]
    assert len(problems) == 1
    assert problems[0].startswith("Nothing is being saved")


def test_a_folder_that_cannot_be_made_means_playing_in_memory(file, open_store, problems):
    store = open_store(home=file / "inside a file")
    finish(store, 5)
    assert wins(store) == 1
    assert len(problems) == 1
    assert problems[0].startswith("Nothing is being saved")


def test_games_wait_out_a_full_disk(file, open_store, problems, monkeypatch):
    monkeypatch.setattr(store_module, "RETRY_WHEN_REFUSED", 0.01)
    store, chance = open_store(), Random(1)
    store.ask(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    for _ in range(3):
        finish(store, 5, game(*(str(chance.random()) for _ in range(2000))))
    assert wins(store) == 30
    store.ask(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    store.close()
    assert wins(open_store()) == 33
    assert problems == ["Nothing is being saved: the disk is full. You can still play."]


def test_a_player_is_held_to_the_quota_and_learns_no_path(tmp_path, open_store, problems):
    store, chance = open_store(host(tmp_path, quota=150_000)), Random(1)
    for _ in range(20):
        finish(store, 5, game(*(str(chance.random()) for _ in range(1000))))
    store.close()
    assert (tmp_path / FILE_NAME).stat().st_size <= 150_000
    assert 0 < wins(open_store()) < 20
    assert problems == ["Nothing is being saved: your space on this server is full. You can still play."]


def test_a_game_too_big_for_the_quota_holds_up_no_other(tmp_path, open_store, problems):
    store = open_store(host(tmp_path, quota=150_000))
    store.save(game(Random(1).randbytes(200_000).hex()))
    finish(store, None, daily := game("o1", daily="2027-01-02"))
    store.remember("app", tab="24")
    assert store.daily("mines", "2027-01-02") == daily
    assert open_store().preferences("app") == {"tab": "24"}
    assert len(problems) == 1


def test_only_so_many_games_wait_in_memory(file, open_store, monkeypatch):
    monkeypatch.setattr(store_module, "MOST_UNWRITTEN", 2)
    store = open_store()
    store.ask(lambda db: db.execute("PRAGMA query_only = ON"))
    for seconds in (4, 3, 2, 1):
        finish(store, seconds)
    store.ask(lambda db: db.execute("PRAGMA query_only = OFF"))
    store.close()
    assert wins(open_store()) == 32


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(DAMAGE["cut short"], "damaged"), (lambda file: run(file, "PRAGMA user_version = 99"), "newer version")],
)
def test_a_command_names_the_trouble_and_mends_nothing(spoil, cause, file):
    spoil(file)
    with pytest.raises(InputError, match=cause), reading(file.parent):
        pass
    assert list(file.parent.iterdir()) == [file]
