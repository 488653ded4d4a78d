"""Two games of one puzzle: a finished one beats an unfinished one, and neither is dropped."""

import random
from dataclasses import replace
from datetime import date

import pytest

from scoredle import Archive, SavedGame
from scoredle.server.devices import Devices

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


def test_a_game_that_was_saved_over_can_be_brought_back(cli):
    cli("review tarse sushi --puzzle 1234 --save --counts")
    cli("review tarse drink --puzzle 1234 --save --counts --overwrite")
    assert cli("stats --undo-delete").status == 0
    with Archive() as archive:
        kept = {one.guesses[-1]: one.kind for one in archive.games()}
    assert kept == {"drink": "nyt", "sushi": "practice"}


def test_a_removed_device_stays_removed_when_it_deletes_all():
    with Archive() as archive:
        devices = Devices(archive._repository.database)
        player = devices.player_of("first")
        code = devices.invite(player, "first", "")
        devices.join(code, devices.player_of("second"), "second", "")
        devices.remove(player, player, "second")
        devices.forget(devices.player_of("first"))
        assert devices.player_of("first") != devices.player_of("second") == player
