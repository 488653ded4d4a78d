import json
import sqlite3
from dataclasses import replace
from datetime import date, timedelta

import pytest

from scoredle import Archive, Position, review
from scoredle.actions import games
from scoredle.actions.drills import find_drills, try_drill
from scoredle.actions.player import Player, Settings
from scoredle.actions.saved_games import import_games
from scoredle.game.variants import Variant
from scoredle.server.devices import Devices
from scoredle.storage.autosave import Autosave
from scoredle.storage.database import default_path
from scoredle.storage.documents import DRILLS
from scoredle.training.drills import Theme
from scoredle.words.familiar import familiar_words
from scoredle.words.puzzle_numbers import puzzle_number

import naive
from sweeps import slow

TODAY = date.today()
GAMBLE = "ounce bunch punch lunch".split()


@pytest.fixture
def player():
    with Autosave() as archive:
        yield Player(Position(), archive)


def save(words, day, **rules):
    with Archive() as archive:
        archive.record(review(words, puzzle=puzzle_number(day), **rules))


def drills(player, **wish):
    return find_drills(player, Settings(), **wish).drills


def kept(player):
    return DRILLS.all(player.archive)


@pytest.mark.parametrize("mode", ["normal", slow("hard"), slow("strict")])
def test_a_new_player_gets_every_theme(player, mode):
    found = find_drills(player, Settings(mode=mode)).drills
    assert mode == "strict" or [one.theme for one in found] == list(Theme)
    assert {(one.mode, one.own, one.due) for one in found} == {(mode, False, TODAY)}
    assert (find_drills(player, Settings(mode=mode)).drills, kept(player)) == (found, [])


def test_a_try_is_graded_as_brute_force_would(player):
    (drill,) = drills(replace(player, today=date(2026, 1, 1)), theme="endgame", count=1)
    position, twin = drill.position, naive.BruteForce("normal", None)
    words = sorted(familiar_words(position.dictionary))
    facts = position.likely, position.likely, position.guesses_left
    costs = {word: twin.forced(word, *facts) for word in words}
    losses, total = min(costs.values())
    near = {
        word
        for word, cost in costs.items()
        if cost[0] == losses and cost[1] <= total + 0.05 * len(position.likely)
    }
    for word in {*sorted(near)[:3], *position.likely[:5], *words[:3]} & costs.keys():
        assert try_drill(player, drill, word).attempt.solved == (word in near)


def test_own_gambles_come_in_their_own_mode_and_a_miss_tells_no_solution(player):
    save(GAMBLE, TODAY - timedelta(30))
    save("slant marry catch".split(), TODAY - timedelta(31), mode="hard")
    own = {one.mode: one for one in drills(player, count=8)[::-1] if one.own}
    assert own["normal"].clues == ("ounce=NGGGN",)
    assert own["hard"].clues[0] == "slant=NNYNY"
    missed = try_drill(player, own["normal"], "bunch").attempt
    assert (missed.solved, missed.verdict) == (False, "blunder")
    assert "BUNCH cannot tell HUNCH, LUNCH, MUNCH and PUNCH apart" in missed.text
    assert "BLIMP" not in missed.text
    assert sorted(missed.groups["NGGGG"]) == ["hunch", "lunch", "munch", "punch"]
    shown = try_drill(player, own["normal"], "bunch", True).attempt.text
    assert shown.endswith("BLIMP cannot be the answer, but it tells all 5 likely words apart.")


def test_none_comes_from_todays_puzzle_or_an_unfinished_game(player):
    def offered():
        return {one.clues for one in drills(player, theme="family", count=2)}

    save(GAMBLE, TODAY - timedelta(30))
    assert ("ounce=NGGGN",) in offered()
    game = games.begin(player, Position(), Variant(), answer="munch")
    games.play(player, game, "ounce")
    assert ("ounce=NGGGN",) not in offered()
    player.archive.delete(game.id)
    save(["ounce", "bunch", "hunch"], TODAY)
    assert ("ounce=NGGGN",) not in offered()


def test_only_the_first_try_counts_and_a_missed_drill_comes_back_sooner(player):
    save(GAMBLE, TODAY - timedelta(30))
    (drill,) = drills(player, count=1)
    first, second = (try_drill(player, drill, word) for word in ("bunch", "blimp"))
    assert (first.attempt.solved, second.attempt.solved) == (False, True)
    assert first.due == second.due == TODAY + timedelta(1)
    assert drill.id not in {one.id for one in drills(player, count=2)}

    player = replace(player, today=first.due)
    (again,) = drills(player, count=1)
    assert again == replace(drill, due=first.due)
    solved = try_drill(player, again, "blimp")
    other = try_drill(player, replace(again, id="new"), "blimp")
    assert other.due >= solved.due > first.due + timedelta(1)

    (renewed,) = (
        one for one in drills(replace(player, today=solved.due), count=2) if one.id == drill.id
    )
    assert renewed.theme == drill.theme
    assert renewed.clues != drill.clues


def test_second_guesses_come_by_how_common_their_colours_are(player):
    sizes = [one.position.likely_count for one in drills(player, opener="Slate", count=3)]
    groups = naive.groups("slate", Position().likely).values()
    assert sizes == sorted(map(len, groups), reverse=True)[:3]


def test_a_miss_in_the_terminal_shows_its_groups_and_offers_nudges(cli):
    save(GAMBLE, TODAY - timedelta(30))
    out = cli("drill --count 1", stdin="bunch\n/nudge\n/nudge\n/show\n").out
    assert "B [U][N][C][H] lunch punch hunch munch" in out
    assert ("Probe: play" in out, "[B] L  I  M  P  bunch" in out) == (True, True)


def test_the_command_reads_a_guess_a_line(cli):
    save(GAMBLE, TODAY - timedelta(30))
    (listed,) = cli("drill --list --count 1 --json").json["drills"]
    assert (listed["clues"], listed["own"], "solved" in listed) == (["ounce=NGGGN"], True, False)
    status, out, err = cli("drill --count 2 --json", stdin="zzzzz\nbunch\nblimp\n")
    played, unplayed = json.loads(out)["drills"]
    assert (status, played["id"], played["guess"], played["solved"]) == (
        0,
        listed["id"],
        "bunch",
        False,
    )
    assert ("solved" in unplayed, err) == (False, "ZZZZZ is not in the word list (nyt)\n")
    out = cli("drill", stdin="/show\n" * 4).out
    assert (out.count("The best familiar guess is"), "You solved 0 of 4" in out) == (4, True)
    assert "today's practice done" in cli("drill").out
    for wrong in ("--theme x", "--count 0", "--opener zzzzz", "--theme probe --opener slate"):
        assert cli(f"drill {wrong}").status == 2


def test_drills_go_with_the_export_with_a_device_and_with_delete_all(cli, player, tmp_path):
    save(GAMBLE, TODAY - timedelta(30))
    cli("drill --count 1", stdin="blimp\n")
    cli("stats --export", export := tmp_path / "games.json")
    content = json.loads(export.read_text())
    assert (content["version"], len(content["games"]), len(content["drills"])) == (1, 1, 1)
    visitor = replace(player, archive=Autosave(player.archive, "visitor"))
    assert import_games(visitor, export).text == "Imported 1 game and 1 drill."
    assert kept(visitor) == kept(player) != []

    devices = Devices(player.archive.database)
    devices.join(devices.invite("other", "a", ""), "visitor", "b", "")
    other = replace(player, archive=Autosave(player.archive, "other"))
    assert (kept(visitor), kept(other)) == ([], kept(player))
    devices.forget("other")
    assert (kept(other), len(kept(player))) == ([], 1)

    for fault in ({"stability": -1}, {"tried": 3}, {"drill": {}}):
        export.write_text(json.dumps(content | {"drills": [content["drills"][0] | fault]}))
        assert "number 1 of its drills is faulty" in cli("stats --import", export).err
    with sqlite3.connect(default_path()) as connection:
        connection.execute("UPDATE documents SET body = '[]'")
    connection.close()
    assert "are damaged" in cli("drill --list").err


def test_a_past_puzzle_is_played_as_practice(cli, keep_calendar):
    keep_calendar({date(2024, 2, 29): "image"})
    assert "You won in 1" in cli("play --date 2024-02-29 --prior history", stdin="image\n").out
    assert "You won in 2" in cli("play --puzzle 985 --hard", stdin="crane\nimage\n").out
    with Archive() as archive:
        assert {(one.kind, one.prior) for one in archive.games()} == {("practice", "common")}
    assert "scoredle update" in cli("play --date 2024-02-28").err
    for wrong in ("--daily", "--boards 2", "--words english", "--resume", "--answer crane"):
        assert cli(f"play --date 2024-02-29 {wrong}").status == 2
    assert "still to come" in cli(f"play --date {TODAY + timedelta(1)}").err
