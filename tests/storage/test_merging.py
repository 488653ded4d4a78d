"""Two games of one puzzle: a finished one beats an unfinished one, and neither is dropped."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pytest

from scoredle import Archive, Position, SavedGame, review
from scoredle.actions.player import Player
from scoredle.actions.saved_games import SeenGame, save, undo_delete
from scoredle.server.devices import Devices
from scoredle.storage.autosave import Autosave
from scoredle.storage.changes import add
from scoredle.storage.database import Database
from scoredle.storage.repository import Repository

from samples import write_games

DAY = date(2024, 11, 4)
HARD_LOG = "date,guesses\n2024-11-04,slant smirk sushi\n2024-11-05,crane crate\n"


def game(words, kind="daily", name=None, day=DAY):
    guesses = tuple(words.split())
    return SavedGame(
        **{"id": name} if name else {},
        day=day,
        kind=kind,
        variant="classic",
        words="nyt",
        length=5,
        mode="normal",
        max_guesses=6,
        prior="flat",
        answers=("sushi",),
        guesses=guesses,
        status="won" if "sushi" in guesses else "playing",
    )


def imported(tmp_path, *files):
    with Archive() as archive:
        for games in files:
            write_games(tmp_path / "games.json", games)
            archive.import_from(tmp_path / "games.json")
        return sorted((one.kind, " ".join(one.guesses)) for one in archive.games())


@pytest.mark.parametrize("name", [None, "same"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_win_beats_an_abandoned_guess(tmp_path, name, order, caplog):
    games = [[game("crane", name=name)], [game("slant sushi", name=name)]][::order]
    assert imported(tmp_path, *games, *games) == [("daily", "slant sushi"), ("practice", "crane")]
    assert caplog.text.count("Both games are kept") == 1


@pytest.mark.parametrize("seed", range(20))
def test_any_order_keeps_every_game_once(tmp_path, seed):
    rng = random.Random(seed)
    words = ["crane", "slant sushi", "tarse sushi", "adieu chore", "sushi"]
    games = [game(one, "nyt", rng.choice([None, "same"])) for one in rng.sample(words, 4)]
    kept = imported(tmp_path, *([one] for one in rng.sample(games * 2, 8)))
    assert sorted(text for _, text in kept) == sorted(" ".join(one.guesses) for one in games)
    assert [text.endswith("sushi") for kind, text in kept if kind == "nyt"] == [True]


def test_a_game_that_went_on_replaces_its_beginning(tmp_path):
    begun, won = game("slant"), game("slant sushi")
    assert imported(tmp_path, [begun], [won], [begun]) == [("daily", "slant sushi")]


def test_a_game_that_was_moved_takes_no_other_days_place(tmp_path):
    moved, other = game("slant sushi", "nyt", "one", date(2024, 11, 5)), game("sushi", "nyt")
    assert len(imported(tmp_path, [moved, other], [replace(moved, day=DAY)])) == 2


def test_a_log_without_a_mode_is_noticed_and_can_be_corrected(cli, tmp_path):
    def modes():
        with Archive() as archive:
            return [one.mode for one in archive.games()]

    (log := tmp_path / "log.csv").write_text(HARD_LOG)
    assert "keep to hard mode's rules (see --hard)" in cli("stats --import", log).err
    assert "Left 2 saved games alone" in cli("stats --hard --import", log).err
    assert modes() == ["normal"] * 2
    assert "Corrected 2 saved games" in cli("stats --hard --overwrite --import", log).err
    assert modes() == ["hard"] * 2
    log.write_text("date,guesses\n2024-11-06,slant chore sushi\n")
    assert "hard mode" not in cli("stats --import", log).err


def test_the_last_deletion_can_be_undone_once(cli, tmp_path):
    imported(tmp_path, [game("slant sushi")])
    assert cli(f"stats --json --delete {DAY}").json["played"] == 0
    assert cli("stats --json --undo-delete").json["played"] == 1
    assert cli("stats --undo-delete").status == 2


def test_undo_after_saving_over_a_game_leaves_all_as_it_was(cli):
    cli("review tarse sushi --puzzle 1234 --save --counts")
    with Archive() as archive:
        before = archive.games()
        cli("review tarse drink --puzzle 1234 --save --counts --overwrite")
        assert archive.games() != before
        assert cli("stats --undo-delete").status == 0
        assert archive.games() == before


def test_undo_after_a_correction_that_took_another_games_day():
    with Autosave() as archive:
        player = Player(Position(), archive, replies={"DAY_TAKEN": "replace"})
        save(player, review(["tarse", "sushi"], puzzle=1234))
        wrong = save(player, review(["tarse", "drink"], puzzle=1235))
        before = archive.games()
        save(player, review(["slant", "drink"], puzzle=1234), SeenGame(wrong.id, wrong.guesses))
        assert [one.guesses for one in archive.games()] == [("slant", "drink")]
        undo_delete(player)
        assert archive.games() == before


def test_undo_spares_a_game_that_has_moved_on_to_its_own_day():
    with Autosave() as archive:
        player = Player(Position(), archive, replies={"DAY_TAKEN": "replace"})
        first = save(player, review(["tarse", "sushi"], puzzle=1234))
        wrong = save(player, review(["tarse", "drink"], puzzle=1234))
        seen = SeenGame(wrong.id, wrong.guesses)
        moved = save(player, review(["tarse", "drink"], puzzle=1235), seen)
        undo_delete(player)
        assert archive.games() == [first, moved]


def trip(source, target):
    add(target, source.games())


def test_a_daily_that_was_won_twice_makes_two_games_on_each_side():
    site, terminal = (Repository(Database(None)) for _ in range(2))
    site.put(game("slant sushi", name="daily"))
    terminal.put(game("crane sushi", name="daily"))
    trip(site, terminal)
    assert {one.guesses[0]: one.kind for one in terminal.games()} == {
        "crane": "daily",
        "slant": "practice",
    }
    trip(terminal, site)
    assert len(site.games()) == 2
    assert set(site.games()) == set(terminal.games())


@pytest.mark.parametrize("seed", range(40))
def test_three_places_settle_on_the_same_games(seed):
    """Each place plays the daily and practice, goes on with whatever it has, and trades."""
    rng, places = random.Random(seed), [Repository(Database(None)) for _ in range(3)]
    lines = defaultdict(set)  # all that was ever played, by its day

    def play(place, old):
        word = rng.choice(["crane", "slant", "sushi"] if len(old.guesses) < 4 else ["sushi"])
        place.put(new := game(" ".join([*old.guesses, word]), old.kind, old.id, old.day))
        lines[new.day].add(new.guesses)

    for step in range(30):
        place, other = rng.sample(places, 2)
        kind, roll = rng.choice(["daily", "daily", "nyt", "practice"]), rng.random()
        day = date(2024, 1, 1) + timedelta({"daily": 0, "nyt": 1}.get(kind, 2 + step))
        new = game("", kind, kind if kind == "daily" else None, day)
        if roll < 0.3 and not place.same_puzzle(new):
            play(place, new)
        elif roll < 0.7 and (begun := [one for one in place.games() if one.status == "playing"]):
            play(place, rng.choice(begun))
        else:
            trip(place, other)
    for place, other in [*pairwise(places), *pairwise(places[::-1])] * 2:
        trip(place, other)

    def words(place):
        return sorted((one.day, one.guesses) for one in place.games())

    longest = [
        (day, line)
        for day, own in lines.items()
        for line in own
        if not any(other != line and other[: len(line)] == line for other in own)
    ]
    assert list(map(words, places)) == [sorted(longest)] * 3
    counting = [
        {(one.day, one.guesses) for one in place.finished("classic") if one.kind != "practice"}
        for place in places
    ]
    assert counting[0] == counting[1] == counting[2]


@pytest.mark.parametrize("home", [0, 1])
def test_a_game_against_the_adversary_stays_one_when_it_gains_its_answer(home):
    def adversary(words, name="same"):
        played = replace(game(words, "practice", name), variant="adversary")
        return played if played.status == "won" else replace(played, answers=())

    here, there = places = [Repository(Database(None)) for _ in range(2)]
    here.put(adversary("crane"))
    there.put(adversary("slant"))
    trip(there, here)
    (copy,) = (one for one in here.games() if one.id != "same")
    places[home].put(adversary("slant sushi", [copy.id, "same"][home]))
    here.put(game("slant smirk", "practice", "classic"))
    trip(there, here)
    assert sorted(one.guesses for one in here.games()) == [
        ("crane",),
        ("slant", "smirk"),
        ("slant", "sushi"),
    ]


def test_practice_that_was_played_twice_alike_stays_two_games(tmp_path):
    twice = [
        game("slant sushi", "practice"),
        game("slant sushi", "practice"),
        game("slant", "practice"),
    ]
    assert len(imported(tmp_path, twice, twice)) == 3


def test_a_log_without_a_mode_takes_that_of_the_config(cli, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "config.toml").write_text("hard = true")
    (log := tmp_path / "log.csv").write_text(HARD_LOG)
    assert cli("stats --import", log).err == "Imported 2 games.\n"
    with Archive() as archive:
        assert [one.mode for one in archive.games()] == ["hard"] * 2


def test_six_guesses_without_an_answer_are_left_out_of_a_log(cli, tmp_path):
    six = "crane batch hatch latch match patch"
    (log := tmp_path / "log.csv").write_text(
        f"date,guesses,result\n2024-01-01,{six},\n2024-01-02,{six},win\n2024-01-03,tarse sushi,\n"
    )
    result = cli("stats --json --import", log)
    assert "line 2: it uses every guess" in result.err
    assert (result.json["played"], result.json["won"]) == (2, 2)


def test_a_removed_device_stays_removed_when_it_deletes_all():
    with Archive() as archive:
        devices = Devices(archive._repository.database)
        player = devices.player_of("first")
        code = devices.invite(player, "first", "")
        devices.join(code, devices.player_of("second"), "second", "")
        devices.remove(player, player, "second")
        devices.forget(devices.player_of("first"))
        assert devices.player_of("first") != devices.player_of("second") == player


def test_a_logs_win_is_not_taken_for_the_next_days_loss(cli, tmp_path, keep_calendar):
    keep_calendar({date(2024, 1, 1): "patch", date(2024, 1, 2): "watch"})
    (log := tmp_path / "log.csv").write_text(
        "date,guesses\n2024-01-02,crane batch hatch latch match patch"
    )
    assert "the answer of the day before or after" in cli("stats --import", log).err


def test_a_logs_win_on_yesterdays_answer_is_not_saved_under_a_day_that_the_calendar_lacks(
    cli, tmp_path, keep_calendar
):
    keep_calendar({date(2024, 1, 1): "sushi"})
    (log := tmp_path / "log.csv").write_text("date,guesses\n2024-01-02,slate sushi")
    assert "the answer of the day before or after" in cli("stats --import", log).err
