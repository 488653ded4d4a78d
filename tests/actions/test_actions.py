"""Every action runs where there are no threads and no processes."""

import _thread
import inspect
import io
import os
import subprocess
import threading
from multiprocessing.process import BaseProcess
from random import Random

import pytest

from scoredle import Position, parallel
from scoredle.actions import coach, drills, games, groups, reviews, saved_games
from scoredle.actions.player import Player, Settings
from scoredle.game.record import GameRecord
from scoredle.game.variants import Variant
from scoredle.leagues.amendments import Amendments
from scoredle.leagues.season import LeagueDays
from scoredle.notices import Kind, collecting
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
        return action(player, *arguments, **options)

    monkeypatch.setattr(parallel, "HAS_THREADS", False)
    for owner, name in (
        (threading.Thread, "start"),
        (_thread, "start_new_thread"),
        (BaseProcess, "start"),
        (subprocess, "Popen"),
        (os, "fork"),
    ):
        monkeypatch.setattr(owner, name, refuse)

    game = run(games.begin, Position(), Variant(), "sushi")
    game = run(games.play, game, "slant")
    assert run(games.latest_unfinished, None, None) == game
    match = run(games.match_of, game)
    assert run(games.nudge, match)[0].startswith("446 words left, 96 likely.")
    assert run(games.check_guess, match, "chore").verdict == "good"
    (drill,) = run(drills.find_drills, settings, 1).drills
    assert not run(drills.try_drill, drill, "fuzzy").attempt.solved
    assert run(drills.nudge_drill, drill)
    assert run(games.advise, Position(clues=["raise=NNNNN"])).suggestions[0].proven
    counted = run(reviews.count_saved, game := run(games.play, game, "sushi"))
    graded = run(reviews.grade, counted, game)
    assert graded.proven
    run(saved_games.note_grade, game, graded)
    assert run(reviews.count_boards, settings, ["slant"], "sushi,drink").turns[0].likely == 163
    assert run(reviews.explore_row, counted, 1, "chore").best.guess == "hiper"

    seen = run(reviews.read_picture, settings, Shot(counted.position.clues, Random(0)).saved())
    saved = run(saved_games.save, run(reviews.count, settings, GameRecord(puzzle=900), seen=seen))
    assert saved.guesses == ("slant", "sushi")
    assert run(saved_games.saved_as, counted) is None
    log = upload("date,guesses\n2024-01-01,fuzzy slant mound\n")
    assert run(saved_games.import_games, log).added == 1
    assert run(coach.coach_player, settings).graded == 3
    assert run(saved_games.delete, saved.id).id == saved.id
    assert run(saved_games.undo_delete).id == saved.id
    assert run(games.repair, Position(), [("crane", "GGGGY")])[0].tile == 5
    assert run(groups.rank, [upload(CHAT)], LeagueDays(), {}).games == 4
    run(groups.add_to_group, "us", [upload(CHAT)])
    run(groups.amend_group, "us", Amendments(joins={"A": "Ann"}))
    assert run(groups.rank_group, "us", LeagueDays())[0].games == 4
    assert run(groups.group_names) == ["us"]
    run(groups.delete_group, "us")

    modules = coach, drills, games, groups, reviews, saved_games
    own = (one for m in modules for one in vars(m).values() if inspect.getmodule(one) is m)
    actions = {
        one
        for one in filter(inspect.isfunction, own)
        if one.__name__[0] != "_" and next(iter(inspect.signature(one).parameters)) == "player"
    }
    assert ran == actions


def test_collected_notices_are_data_and_do_not_reach_the_logger(player, caplog):
    log = "date,guesses\n2024-01-01,fuzzy slant mound\n2024-01-02,slant zzzzz\n"
    with collecting() as notices:
        saved_games.import_games(player, upload(log))
    (notice,) = notices
    assert (notice.kind, notice.values["file"]) == (Kind.ROW_LEFT_OUT, "file.txt")
    assert "ZZZZZ is not in the word list" in str(notice)
    assert caplog.records == []
