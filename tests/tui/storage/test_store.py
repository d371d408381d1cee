import gc
import sqlite3
import threading
import time
import tracemalloc
from contextlib import closing
from copy import deepcopy
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.records import BEGINNER, finish, game, outcome

from engines.record import Move
from tui.storage import games, queries
from tui.storage.files import FILE_NAME
from tui.storage.store import Store


def flush(store):
    store.ask(lambda _: None)


def everything(store):
    ids = store.ask(lambda db: db.execute("SELECT id FROM games ORDER BY id").fetchall())
    return [store.load(id) for (id,) in ids]


def test_a_game_and_the_preferences_come_back(open_store, problems):
    record = game(
        "o1", "f2", seed=2**200, deal={"mines": [3]}, elapsed=950, assisted=True, daily="2027-01-02"
    )
    store = open_store()
    store.save(record)
    store.remember("app", tab="24", keys={"left": ["h", None]})
    store.remember("app", tab="snake")
    store.close()
    store = open_store()
    assert store.unfinished("mines") == record
    assert store.unfinished("snake") is None
    assert store.preferences("app") == {"tab": "snake", "keys": {"left": ["h", None]}}
    assert store.preferences("mines") == {}
    assert problems == []


def test_a_save_reaches_the_disk_by_itself_and_never_on_the_callers_thread(open_store, monkeypatch):
    threads, write = [], games.write
    monkeypatch.setattr(
        games, "write", lambda *args: threads.append(threading.current_thread()) or write(*args)
    )
    open_store().save(record := game("o1"))
    other, deadline = open_store(), time.monotonic() + 30
    while other.unfinished("mines") != record:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert threads
    assert threading.current_thread() not in threads


STEPS = st.one_of(
    st.tuples(st.just("move"), st.builds(Move, st.integers(0, 1), st.sampled_from(["a", 'b"\\ c']))),
    st.tuples(
        st.sampled_from(["undo", "deal", "speed", "tick", "save", "save", "write", "reload"]), st.none()
    ),
)


@given(st.lists(STEPS, min_size=20, max_size=80), st.booleans())
def test_the_store_holds_the_game_as_last_saved_whatever_was_undone(steps, finished):
    store, record = Store(None), game()
    store.save(record)
    saved = deepcopy(record)
    for step, move in steps:
        if step == "move":
            record.moves.append(move)
        elif step == "undo" and record.moves:
            record.moves.pop()
        elif step == "deal":
            record.deal.setdefault("food", []).append(len(record.moves))
        elif step == "speed":
            record.settings["speed"] = len(record.moves)
        elif step == "tick":
            record.elapsed += 250
        elif step == "save":
            store.save(record)
            saved = deepcopy(record)
        elif step == "write":
            assert everything(store) == [saved]
        elif step == "reload":
            record = store.unfinished("mines")
    store.save(record, outcome() if finished else None)
    assert everything(store) == [record]
    store.close()


def test_an_undone_move_made_again_at_the_same_instant_hides_no_change(open_store):
    store, record = open_store(), game("a", "b", "c")
    store.save(record)
    flush(store)
    last = record.moves.pop()
    record.moves.append(record.moves.pop()._replace(action="x"))
    record.moves.append(last)
    store.save(record)
    assert [move.action for move in store.unfinished("mines").moves] == ["a", "x", "c"]


def test_only_what_is_new_is_written(open_store, monkeypatch):
    store, record = open_store(), game(*"a" * 500, deal={"mines": [1]})
    store.save(record)
    flush(store)
    updates, write = [], games.write
    monkeypatch.setattr(
        games, "write", lambda db, id, update: updates.append(update) or write(db, id, update)
    )
    store.save(record)
    flush(store)
    record.moves.append(Move(10**6, "b"))
    store.save(record)
    flush(store)
    assert [(update.first, update.with_deal) for update in updates] == [(500, False)]


def test_a_finished_game_never_changes_and_a_copy_is_a_new_game(open_store):
    store, record = open_store(), game("o1")
    finish(store, 5, record)
    ended = deepcopy(record)
    for stale in (record, store.load(1)):
        stale.moves.pop()
        store.save(stale)
        store.save(stale, outcome(1))
        assert store.is_finished(stale)
    store.save(again := record.again())
    assert everything(store) == [ended, again]
    assert len(store.ask(lambda db: list(queries.all_finished(db)))) == 1


def test_opening_another_game_keeps_the_unfinished_one(open_store):
    store, first, second = open_store(), game("o1"), game("o2")
    store.save(first)
    store.save(second)
    assert store.unfinished("mines") == second
    finish(store, 5, second)
    assert store.unfinished("mines") == first


def test_two_copies_that_resume_one_game_both_keep_theirs(open_store):
    one, other = open_store(), open_store()
    one.save(game("o1", "o2"))
    mine, theirs = one.unfinished("mines"), other.unfinished("mines")
    mine.moves.append(Move(500, "o3"))
    assert finish(one, 5, mine)
    flush(one)
    theirs.moves.append(Move(600, "f4"))
    assert not finish(other, 4, theirs)
    assert everything(other) == [mine, theirs]


def test_a_copy_that_only_looks_at_a_game_leaves_no_second_one(open_store):
    one, other = open_store(), open_store()
    one.save(mine := game("o1"))
    flush(one)
    theirs = other.unfinished("mines")
    finish(one, 5, mine)
    flush(one)
    other.save(theirs)
    assert everything(other) == [mine]


def test_giving_up_a_game_that_another_copy_has_won_is_no_loss(open_store):
    one, other = open_store(), open_store()
    one.save(mine := game("o1"))
    flush(one)
    theirs = other.unfinished("mines")
    mine.moves.append(Move(500, "o2"))
    finish(one, 5, mine)
    flush(one)
    theirs.elapsed += 300
    other.save(theirs)
    finish(other, None, theirs)
    assert everything(other) == [mine]
    assert [(tally.played, tally.streak) for tally in other.ask(queries.tallies)] == [(1, 1)]


def test_copies_that_start_and_write_at_once_lose_nothing(open_store, problems):
    def play(number):
        store = open_store()
        store.remember("app", **{f"copy {number}": True})
        for _ in range(25):
            finish(store, 5)
        store.close()

    copies = [threading.Thread(target=play, args=(number,)) for number in range(4)]
    for copy in copies:
        copy.start()
    for copy in copies:
        copy.join()
    store = open_store()
    assert [tally.won for tally in store.ask(queries.tallies)] == [100]
    assert len(store.preferences("app")) == 4
    assert problems == []


def test_saves_wait_for_a_lock_to_clear(open_store, tmp_path, problems):
    store = open_store()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        store.save(record := game("o1"))
        assert store.unfinished("mines") is None
    store.close()
    assert open_store().unfinished("mines") == record
    assert problems == []


def test_a_best_is_a_faster_unassisted_first_attempt(open_store):
    store = open_store()
    assert not finish(store, None)
    assert not finish(store, 1, game(assisted=True))
    assert finish(store, 30, first := game())
    assert not finish(store, 30)
    assert not finish(store, 2, first.again())
    assert finish(store, 20, game(known_deal=True)), "a friend's seed, played for the first time"
    assert not finish(store, 3, first.again(), mode="another speed")
    assert not finish(store, 1, game(seed=0, known_deal=True)), "a board from a file"
    bests = store.ask(lambda db: queries.bests(db, "mines", BEGINNER.mode, 10))
    assert [best.figures["seconds"] for best in bests] == [20, 30, 30]


def test_a_deal_that_is_open_in_another_window_gives_no_best(open_store):
    store, record = open_store(), game("o1")
    store.save(record)
    store.save(record.again())
    assert not finish(store, 5, record)


def test_tallies_leave_out_assisted_games(open_store):
    store = open_store()
    for seconds, assisted in [(5, 0), (5, 0), (None, 1), (5, 0), (None, 0), (5, 1), (5, 0)]:
        finish(store, seconds, game(assisted=bool(assisted)))
    (tally,) = store.ask(queries.tallies)
    assert (tally.played, tally.won, tally.assisted, tally.streak, tally.longest_streak) == (5, 4, 2, 1, 3)


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{moment}Z").timestamp)


@pytest.mark.parametrize(("finished", "streak"), [("2027-01-02T00:30", 1), ("2027-01-02T01:30", 0)])
def test_a_daily_finished_late_adds_nothing_to_a_streak(finished, streak, open_store, monkeypatch):
    set_clock(monkeypatch, finished)
    finish(store := open_store(), 9, game(daily="2027-01-01"))
    assert store.ask(lambda db: queries.daily_standing(db, "mines", "2027-01-02")).streak == streak


def test_only_the_first_attempt_at_a_daily_counts(open_store, monkeypatch):
    store = open_store()

    def standing(today):
        return store.ask(lambda db: queries.daily_standing(db, "mines", today))

    for date, seconds in [("2026-12-29", 9), ("2026-12-30", None), ("2026-12-31", 9), ("2027-01-01", 9)]:
        set_clock(monkeypatch, f"{date}T12:00")
        finish(store, seconds, record := game("o1", daily=date))
        finish(store, None if seconds else 9, record.again())
        assert store.daily("mines", date) == record
    store.save(record := game("o1", daily="2027-01-02"))
    assert not store.is_finished(store.daily("mines", "2027-01-02"))
    assert (standing("2027-01-02").streak, standing("2027-01-02").unfinished) == (2, True)
    finish(store, 9, record)
    assert (standing("2027-01-02").streak, standing("2027-01-02").unfinished) == (3, False)
    assert standing("2027-01-04").streak == 0
    finish(store, 9, game(daily="2027-01-03", assisted=True))
    assert standing("2027-01-03").streak == 0
    assert store.daily("snake", "2027-01-02") is None


def test_memory_stays_flat_over_many_games(open_store):
    store = open_store()

    def after(count):
        for _ in range(count):
            store.save(record := game(*"a" * 20))
            finish(store, 5, record)
        flush(store)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before, later = after(100), after(300)
    finally:
        tracemalloc.stop()
    assert later - before < 300 * 100


def test_a_closed_store_does_nothing(open_store, problems):
    store = open_store()
    store.close()
    store.save(game())
    store.remember("app", tab="24")
    assert store.unfinished("mines") is None
    assert problems == []
