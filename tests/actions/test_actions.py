"""Every action runs where there are no threads and no processes, and returns its notices."""

import _thread
import inspect
import io
import os
import subprocess
import threading
from multiprocessing.process import BaseProcess
from random import Random

import pytest

from scoredle import Position, ScoredleError
from scoredle.actions import keeping, playing, practising, ranking, reviewing
from scoredle.actions.player import Player, Settings
from scoredle.game.record import GameRecord, typed_rows
from scoredle.game.variants import Variant
from scoredle.leagues.season import Days
from scoredle.notices import Kind
from scoredle.parallel import threads
from scoredle.storage.autosave import Autosave

from drawing import Shot

CHAT = "".join(f"1/{n}/24, 9:00 AM - {who}: Wordle {925 + n} 4/6\n" for n in (1, 2) for who in "AB")


@pytest.fixture
def player():
    with Autosave() as archive:
        yield Player(Position(), archive)


def upload(text):
    (file := io.BytesIO(text.encode())).name = "file.txt"
    return file


def test_every_action_runs_without_threads_or_processes(player, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("there are none here")

    ran, settings = set(), Settings()

    def run(action, *arguments, **options):
        ran.add(action)
        return action(player, *arguments, **options).result

    monkeypatch.setattr(threads, "HAS_THREADS", False)
    for owner, name in (
        (threading.Thread, "start"),
        (_thread, "start_new_thread"),
        (BaseProcess, "start"),
        (subprocess, "Popen"),
        (os, "fork"),
    ):
        monkeypatch.setattr(owner, name, refuse)

    game = run(playing.begin, Position(), Variant(), "sushi")
    game = run(playing.play, game, "slant")
    match = playing.match_of(player, game)
    assert run(playing.nudge, match)[0].startswith("446 words left, 96 likely.")
    assert run(playing.check_guess, match, "chore").verdict == "good"
    (drill,) = run(practising.find_drills, settings, 1).drills
    assert not run(practising.try_drill, drill, "fuzzy").attempt.solved
    assert run(playing.advise, Position(clues=["raise=NNNNN"])).suggestions[0].proven
    counted = run(reviewing.count_saved, game := run(playing.play, game, "sushi"))
    assert run(reviewing.grade, counted, game).proven
    assert run(reviewing.explore_row, counted, 1, "chore").best.guess == "hiper"

    seen = run(reviewing.read_picture, settings, Shot(counted.position.clues, Random(0)).saved())
    saved = run(keeping.save, run(reviewing.count, settings, GameRecord(puzzle=900), seen=seen))
    assert saved.guesses == ("slant", "sushi")
    assert run(keeping.import_games, upload("date,guesses\n2024-01-01,slant swish\n")) == (1, 0)
    assert run(keeping.coach, settings).graded == 3
    assert run(keeping.delete, saved.id).id == saved.id
    assert run(keeping.undo_delete).id == saved.id
    assert run(playing.repair, Position(), [("crane", "GGGGY")])[0].tile == 5
    assert run(ranking.rank, [upload(CHAT)], Days(), {}).games == 4
    run(ranking.add_to_group, "us", [upload(CHAT)])
    run(ranking.join_players, "us", {})
    assert run(ranking.rank_group, "us", Days())[1].games == 4
    run(ranking.delete_group, "us")

    modules = keeping, playing, practising, ranking, reviewing
    own = (one for m in modules for one in vars(m).values() if inspect.getmodule(one) is m)
    assert ran == {one for one in own if hasattr(one, "__wrapped__")}


def test_notices_come_with_the_result_and_not_through_the_logger(player, caplog):
    log = "date,guesses\n2024-01-01,slant swish\n2024-01-02,slant zzzzz\n"
    (notice,) = keeping.import_games(player, upload(log), "normal").notices
    assert (notice.kind, notice.values["file"]) == (Kind.ROW_LEFT_OUT, "file.txt")
    assert "ZZZZZ is not in the word list" in str(notice)
    assert caplog.records == []


def test_the_notices_of_a_refused_action_are_not_lost(player, caplog, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "calendar.json").write_text("?")
    with pytest.raises(ScoredleError):
        reviewing.count(player, Settings(), GameRecord(typed_rows(["zzzzz"], 5)))
    assert "without the calendar" in caplog.text
