import io
import json
import random
from collections import Counter

import pytest

from scoredle.leagues.amendments import LAST_STEP, Amendments, Score, amended, grown
from scoredle.leagues.games import counted, score_of
from scoredle.leagues.groups import Group, members_of, read_group
from scoredle.leagues.league import read_results
from scoredle.results import plain
from scoredle.words.puzzle_numbers import puzzle_day

MONDAY, NAMES = 1234, ["Ann", "Bob", "Cy", "Di"]


def message(name, puzzle, score, has_grid=False):
    grid = "\n⬛⬛⬛⬛⬛" * (score - 1) + "\n🟩🟩🟩🟩🟩" if has_grid else ""
    return f"{puzzle_day(puzzle)}, 07:12 - {name}: Wordle {puzzle} {score}/6{grid}\n"


def week(**scores):
    return "".join(
        message(name, MONDAY + day, int(score))
        for name, own in scores.items()
        for day, score in enumerate(own)
        if score != "-"
    )


def points(cli, line="", **options):
    found = cli(f"league --group us --json {line}", **options)
    return {one["name"]: one["points"] for one in found.json["players"]}


def plain_count(steps):
    """The points, if each sender's posts are simply kept in a list."""
    player, posts = {name: name for name in NAMES}, []
    for number, (deed, *given) in enumerate(steps):
        if deed == "paste":
            posts += [((2 - grid, number), name, *game) for name, *game, grid in given]
        elif deed == "set":
            own = [one for one in posts if (player[one[1]], one[2]) == (player[given[0]], given[1])]
            if not given[2] and all(one[0][0] == 0 for one in own):  # nothing was posted
                posts = [one for one in posts if one not in own]
                continue
            posts.append(((0, -number), *given))
        else:
            player = {one: given[1] if now == given[0] else now for one, now in player.items()}
    scores = {}
    for _, name, puzzle, score in sorted(posts):
        scores.setdefault((player[name], puzzle), score)
    return sum((Counter({name: (8 - n) % 8}) for (name, _), n in scores.items()), Counter()), player


@pytest.mark.parametrize("seed", range(30))
def test_random_steps_give_the_points_of_a_plain_count(seed):
    rng, group, steps, backups = random.Random(seed), Group("us"), [], []

    def total():
        games = (
            (name, one) for name, card in group.cards().items() for one in counted(card).values()
        )
        return sum((Counter({name: 8 - score_of(one.game)}) for name, one in games), Counter())

    def paste(*games):
        chat = io.BytesIO("".join(message(*game) for game in games).encode())
        steps.append(("paste", *games))
        results = read_results([chat], {})
        return grown(group, members_of(results, results), {"STRANGERS": "add"})

    group = paste(*((name, MONDAY - 1 - n, 4, False) for n, name in enumerate(NAMES)))
    for _ in range(40):
        player, deed = (
            plain_count(steps)[1],
            rng.choice(["paste"] * 3 + ["set", "join", "undo", "import"]),
        )
        name, puzzle = rng.choice(NAMES), MONDAY + rng.randrange(4)
        if deed == "paste":
            days = rng.sample(range(MONDAY, MONDAY + 4), 2)
            group = paste(
                *((rng.choice(NAMES), day, rng.randint(2, 4), rng.random() < 0.5) for day in days)
            )
        elif deed == "set":
            steps.append((deed, name, puzzle, score := rng.randrange(8)))
            group = amended(group, Amendments(score=Score(player[name], puzzle, score)), {})
        elif deed == "join" and (new := rng.choice([*NAMES, "Eve"])) != player[name]:
            steps.append((deed, player[name], new))
            group = amended(group, Amendments(joins={player[name]: new}), {})
        elif deed == "undo" and steps[1:]:
            steps.pop()
            group = amended(group, Amendments(undo=LAST_STEP), {})
        elif deed == "import" and backups:
            group = group.joined(read_group(rng.choice(backups)))
        backups.append(group.exported())
        group = read_group(json.loads(json.dumps(plain(group))))
        assert total() == plain_count(steps)[0]
    for _ in steps:
        group = amended(group, Amendments(undo=LAST_STEP), {})
    assert (group.cards(), group.aliases, group.steps) == ({}, {}, ())


def test_a_wrong_paste_is_asked_about_named_and_undone(cli):
    cli("league - --group us", stdin=week(Ann="33", Bob="44"))
    work = week(Ann="33", Boss="22", Eve="55")
    assert "not in us yet: Boss and Eve" in cli("league - --group us", stdin=work).err
    assert "Added 4 games of Boss and Eve" in cli("league - --group us --yes", stdin=work).err
    assert (
        "Took back the addition of 4 games of Boss and Eve." in cli("league --group us --undo").err
    )
    assert points(cli) == {"Ann": 10, "Bob": 8}
    assert points(cli, "--undo") == {}
    assert "nothing left to undo" in cli("league --group us --undo").err


def test_a_correction_settles_a_conflict_and_holds(cli):
    chat = week(Ann="33", Bob="44") + message("Ann", MONDAY, 5)
    assert "Ann posted 3 and 5 for Monday 4 Nov" in cli("league - --group us", stdin=chat).out
    assert cli("league --group us --set ann 1,234 5 --json").json["conflicts"] == []
    cli("league --group us --set Bob 2024-11-05 none")
    cli("league --group us --set Bob 1236 X")
    assert points(cli, "-", stdin=chat) == {"Ann": 8, "Bob": 5}
    for wrong in ("Al 1234 3", "Ann 1234 8", "Ann 99999 3"):
        assert "--set" in cli(f"league --group us --set {wrong}").err


def test_a_name_that_was_given_up_can_go_to_another_player(cli):
    cli("league - --group us", stdin=week(**{"Sam": "33", "+44 7700 900123": "44"}))
    cli("league --group us --alias", "Sam=Sam B")
    cli("league --group us --alias", "+44 7700 900123=Sam")
    assert points(cli) == {"Sam B": 10, "Sam": 8}


def test_an_undone_join_outlasts_a_backup_of_the_first_version(cli, tmp_path):
    members = [{"name": name, "key": None, "results": ["1234 3"]} for name in NAMES[:3]]
    group = {"name": "us", "members": members, "aliases": {"Bob": "Al", "Ann": "Bob"}}
    export = {"format": "scoredle-games", "version": 1, "games": [], "groups": [group]}
    (path := tmp_path / "old.json").write_text(json.dumps(export))
    cli("stats --import", path)
    assert list(points(cli)) == ["Al", "Cy"]
    cli("league --group us --undo")
    cli("stats --import", path)
    assert list(points(cli)) == ["Al", "Ann", "Cy"]
    cli("league --group us --undo")
    assert "--yes" in cli("league --group us --undo").err
    assert points(cli, "--undo --yes") == {}


def test_a_retired_player_keeps_their_week_and_is_not_the_best(cli):
    cli("league - --group us", stdin=week(Ann="2" * 12, Bob="4" * 21, Cy="5" * 21))
    found = cli("league --group us --retire Ann --json").json
    assert (found["leader"], found["retired"], found["weeks"][0]["winners"]) == (
        "Bob",
        ["Ann"],
        ["Ann"],
    )
    assert cli("league --group us --undo --json").json["leader"] == "Ann"


def test_names_that_may_be_one_player(cli):
    chat = week(**{"Jon": "33", "John": "--333", "ann": "3", "Ann": "33", "Sam B": "3", "Sam": "4"})
    assert cli("league - --json", stdin=chat).json["lookalikes"] == [
        {"name": "Jon", "other": "John"},
        {"name": "ann", "other": "Ann"},
    ]


def test_a_group_is_renamed_but_not_over_another(cli):
    for name in ("them", "work"):
        cli(f"league - --group {name}", stdin=week(Ann="3"))
    assert "named Work already" in cli("league --group them --rename Work").err
    cli("league --group them --rename Us")
    assert (points(cli), cli("league --group them").status) == ({"Ann": 5}, 2)


def first_version(tmp_path, results, aliases=()):
    members = [{"name": name, "key": None, "results": own} for name, own in results.items()]
    group = {"name": "us", "members": members, "aliases": dict(aliases)}
    export = {"format": "scoredle-games", "version": 1, "games": [], "groups": [group]}
    (path := tmp_path / "old.json").write_text(json.dumps(export))
    return path


def test_undoing_a_paste_leaves_what_an_old_backup_brought(cli, tmp_path):
    cli("league - --group us", stdin=week(Ann="3"))
    cli("stats --import", first_version(tmp_path, {"Ann": ["1234 3"], "Bob": ["1235 4"]}))
    assert points(cli, "--undo") == {"Ann": 5, "Bob": 4}


def test_a_share_beats_a_typed_score_of_the_first_version(cli, tmp_path):
    cli("stats --import", first_version(tmp_path, {"Ann": ["1234 1 =GGGGG"]}))
    assert points(cli) == {"Ann": 7}
    assert points(cli, "-", stdin=message("Ann", MONDAY, 3, has_grid=True)) == {"Ann": 5}


def test_an_older_backup_does_not_part_a_joined_player(cli, tmp_path):
    results = {"Mum": ["1234 3"], "Maria": ["1235 3"]}
    cli("stats --import", first_version(tmp_path, results, {"Mum": "Maria", "Maria": "Mary"}))
    cli("stats --import", first_version(tmp_path, results, {"Mum": "Maria"}))
    assert points(cli) == {"Mary": 10}


def test_a_backup_finds_a_renamed_group(cli, tmp_path):
    cli("league - --group old", stdin=week(Ann="3"))
    cli("stats --export", path := tmp_path / "backup.json")
    cli("league --group old --rename us")
    cli("stats --import", path)
    assert 'you have "us"' in cli("league --group old").err.replace("'", '"')


def test_a_mended_slip_does_not_hide_a_later_share(cli):
    cli("league - --group us", stdin=week(Ann="3"))
    assert "Ann's score of 5 Nov 2024" in cli("league --group us --set Ann 1235 3").err
    assert points(cli, "--set Ann 1235 none") == {"Ann": 5}
    assert points(cli, "-", stdin=week(Ann="-2")) == {"Ann": 11}


def test_names_are_freed_and_never_merged_by_accident(cli):
    cli("league - --group us", stdin=week(Al="3", Bob="4"))
    for join in ("Al=Sam", "Sam=Sam B", "Al=Sam B"):  # the last changes nothing
        cli("league --group us --alias", join)
    assert points(cli, "- --yes", stdin=week(Sam="-2")) == {"Sam": 6, "Sam B": 5, "Bob": 4}
    cli("league --group us --undo")
    assert points(cli, "--undo") == {"Sam": 5, "Bob": 4}
    cli("league --group us --alias Bob=Al")
    assert "rename them first" in cli("league --group us --alias Al=Al").err


@pytest.mark.parametrize(
    "stamp", ["07.15, 24/11/2024", "07.12, 24/11/2024", "24/11, 21.12", "24.11, 22.30"]
)
def test_a_time_with_a_dot_is_no_date(cli, stamp):
    assert points(cli, "-", stdin=f"[{stamp}] Ann: Wordle 1,254 3/6\n") == {"Ann": 5}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Date,Players,Guess count\n2024-11-04,Ann,3\n2024-11-05,Bob,4", "--score-column"),
        ("Datum,Wer,Zeilen\n2024-11-04,Ann,3\n2024-11-05,Bob,4", "--player-column"),
        ("Date,Answer,Attempt\n2024-11-04,crane,3\n2024-11-05,slate,4", "no column of players"),
        (
            "Date,Ann,Bob\n2024-11-04,3,No logrado\n2024-11-05,3,4\n2024-11-06,3,8",
            {"Ann": 15, "Bob": 4},
        ),
        ("Player,Puzzle,Guesses,Solved\nAnn,1234,6,No\nBob,1234,6,Yes", {"Bob": 2, "Ann": 1}),
        ("Day,Name,Score\n1,Ann,3\n1,Bob,4\n2,Ann,4", "--day-column"),
        (
            "Timestamp,Your name,Which day?,How many guesses?\n"
            "2024-11-06 09:00,Ann,2024-11-04,3\n2024-11-06 09:01,Ann,2024-11-05,4",
            {"Ann": 9},
        ),
    ],
)
def test_a_table_is_read_rightly_or_asked_about(cli, table, expected):
    if isinstance(expected, str):
        assert expected in cli("league -", stdin=table).err
    else:
        assert points(cli, "-", stdin=table) == expected
