import io
import json
import re
from datetime import date

import pytest

from scoredle import league
from scoredle.leagues.league import league_of, read_results
from scoredle.leagues.posters import masked
from scoredle.leagues.records import poster_of
from scoredle.leagues.season import LeagueDays
from scoredle.solver.limits import Limits
from scoredle.storage.database import default_path
from scoredle.words.puzzle_numbers import puzzle_day, puzzle_number

MONDAY = 1234  # 2024-11-04


def chat(scores, first=MONDAY, stamp="%d/%m/%y, 07:12 - "):
    return "".join(
        f"{puzzle_day(first + day):{stamp}}{name}: a secret\n"
        f"Wordle {first + day:,} {score}/6{'*' * (name == 'Bob')}\n"
        for name, own in scores.items()
        for day, score in enumerate(own)
        if score != "-"
    )


def read(text, **options):
    return league(io.BytesIO(text.encode()), **options)


WEEKS = chat(
    {"Ann": "3333333" + "4444X44", "Bob": "4444444" + "3323533", "+44 7700 900123": "-" * 12 + "33"}
)


def test_the_post_of_a_week():
    assert read(WEEKS).post.splitlines() == [
        "🟩 Wordle, 11 Nov to 17 Nov",
        "🏆 Bob wins the week with 34 points!",
        "",
        "1. Bob: 34 ▲1",
        "2. Ann: 25 ▼1",
        "3. …0123: 10 (new, 2 days)",
        "",
        "⭐ Best game: Bob, in 2 on Wednesday",
        "😰 Hardest day: Friday, 6.0 guesses on average",
        "🔥 Win streaks: Bob (14 days)",
        "📅 Bob led November with 62",
        "Points: 8 minus your guesses, 1 for a loss, and 0 for a missed day.",
    ]


def test_weeks_and_days_can_be_chosen():
    whole, first = read(WEEKS), read(WEEKS, week=date(2024, 11, 10))
    assert [(one.winners, one.is_over) for one in whole.weeks] == [
        (("Ann",), True),
        (("Bob",), True),
    ]
    assert {one.name: (one.points, one.hard) for one in first.players} == {
        "Ann": (35, 0),
        "Bob": (28, 7),
    }
    assert (len(first.days), first.days[0].scores) == (7, {"Ann": 3, "Bob": 4})
    assert whole.days[11].scores["Ann"] == 7
    assert first.post == read(WEEKS, until=date(2024, 11, 11)).post
    assert "Bob leads the week with 10 points so far." in read(WEEKS, until=date(2024, 11, 12)).post
    assert read(WEEKS, week=date(2023, 1, 1)).games == 0


def test_skipping_a_day_never_pays_and_no_month_is_won_in_a_day():
    result = read(chat({"Ann": "X3", "Bob": "-3"}, first=MONDAY + 26))
    assert result.weeks[0].points == {"Ann": 6, "Bob": 5}
    assert [one.winners for one in result.months_by_points] == [(), ()]


def test_a_long_post_says_whom_it_leaves_out():
    assert "…and 5 more players" in read(chat({f"P{n}": "3" for n in range(30)})).post


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("+1 (415) 555-0132", "…0132"),
        ("+14155550132", "…0132"),
        ("ann.lee@example.org", "ann…"),
        ("R2 D2 1977", "R2 D2 1977"),
    ],
)
def test_numbers_and_addresses_are_kept_out_of_the_post(name, shown):
    assert masked(name) == shown


def test_a_group_goes_on_from_week_to_week(cli, tmp_path):
    (path := tmp_path / "chat.txt").write_text(WEEKS, "utf-8")
    whole = cli("league --json --alias Ann=Anna", path).json
    first = chat({"Ann": "3333333", "Bob": "4444444"})
    assert cli("league - --group Family --alias Ann=Anna --json", stdin=first).json["games"] == 14
    pasted = re.sub(r"(\d\d/\d\d)/24, 07:12 - ", r"[\1, 07:12] ", WEEKS)
    for added in (16, 0):
        found = cli("league - --group family --json", stdin=pasted)
        assert (found.json, f"Added {added} games" in found.err) == (whole, True)
    assert b"secret" not in default_path().read_bytes()
    assert cli("league --group family --alias Ann=Ann --json").json["days"][0]["scores"] == {
        "Ann": 3,
        "Bob": 4,
    }
    assert "'Family'" in cli("league --group famly").err
    assert "'Family'" in cli("league").err
    assert "copy several messages" in cli("league - --group family", stdin="Wordle 1,234 3/6\n").err

    cli("stats --export", export := tmp_path / "games.json")
    before = cli("league --group family --json").json
    assert (cli("league --group family --delete").status, cli("league --group family").status) == (
        0,
        2,
    )
    assert "Imported 1 group." in cli("stats --import", export).err
    assert cli("league --group family --json").json == before
    export.write_text(export.read_text().replace('"1234 3"', '"1234 9"'))
    assert "number 1 of its groups is faulty" in cli("stats --import", export).err


def test_a_group_follows_a_player_who_changes_their_name(cli):
    def export(name, puzzle):
        message = {"type": "message", "date": "2024-11-05", "from": name, "from_id": "u1"}
        return json.dumps({"messages": [message | {"text": f"Wordle {puzzle} 3/6"}]})

    cli("league - --group us", stdin=export("Ann", 1234))
    (player,) = cli("league - --group us --json", stdin=export("Annie", 1235)).json["players"]
    assert (player["name"], player["games"]) == ("Annie", 2)


def test_a_former_name_is_still_known_in_a_later_week(cli):
    def export(name, day):
        message = {"type": "message", "date": day, "from": name, "from_id": "u1"}
        return json.dumps({"messages": [message | {"text": "Wordle 1234 3/6"}]})

    for text in (export("Ann", "2024-11-04"), export("Annie", "2024-11-05"), chat({"Ann": "34"})):
        found = cli("league - --group us --json", stdin=text).json
    assert [(one["name"], one["games"]) for one in found["players"]] == [("Annie", 2)]


def test_aliases_never_make_a_circle(cli):
    cli("league - --group us", stdin=chat({"Ann": "33", "Bob": "44", "Cy": "--3"}))
    assert "may be two players" in cli("league --group us --alias Ann=Bob").err
    cli("league --group us --alias Bob=Cy")
    found = cli("league --group us --alias cy=Ann --json").json
    assert [one["name"] for one in found["players"]] == ["Ann"]


def test_a_mistyped_number_does_not_take_the_post_to_its_week():
    assert read(WEEKS + chat({"Ann": "3"}, first=MONDAY + 101)).post_week == date(2024, 11, 11)


def headline(scores, today, first=MONDAY):
    results = read_results([io.BytesIO(chat(scores, first).encode())], {})
    return league_of(results, {}, {}, LeagueDays(), None, puzzle_day(today), Limits()).post


@pytest.mark.parametrize(
    ("ann", "bob", "days_later", "said"),
    [
        ("333", "444", 3, "Ann leads the week with 15 points so far."),
        ("333", "444", 30, "Ann leads the week with 15 points, with 4 days missing."),
        ("33--333", "44--444", 7, "Ann leads the week with 25 points, with 2 days missing."),
        ("3333333", "333333-", 7, "Ann leads the week with 35 points so far."),
        ("3333333", "333333-", 30, "Ann wins the week with 35 points!"),
        ("33333333", "333333-3", 7, "Ann leads the week with 35 points so far."),
        ("3333333", "555555-", 6, "Ann wins the week with 35 points!"),
        ("222222-", "5555555", 6, "Ann wins the week with 36 points!"),
    ],
)
def test_a_week_is_won_only_when_it_is_whole_and_decided(ann, bob, days_later, said):
    assert f"🏆 {said}" in headline({"Ann": ann, "Bob": bob}, MONDAY + days_later)


@pytest.mark.parametrize(("days", "said"), [(7, "led"), (10, "led"), (11, "wins"), (13, "wins")])
def test_nobody_leads_a_month_that_has_ended(days, said):
    first = puzzle_number(date(2026, 12, 21))
    post = headline({"Ann": "3" * days, "Bob": "4" * days}, first + 12, first)
    assert f"Ann {said} December" in post


def test_two_players_never_look_alike_in_the_post():
    names = "+44 7700 900123", "+1 415 555 0123", "…0123"
    assert len({row.name for row in poster_of(read(chat(dict.fromkeys(names, "3")))).rows}) == 3


def test_the_report_shows_no_phone_number(cli, tmp_path):
    cli("league - --html", report := tmp_path / "league.html", stdin=WEEKS)
    assert ("…0123" in (text := report.read_text("utf-8")), "7700" in text) == (True, False)


def test_wrong_days_are_refused_before_anything_is_kept(cli):
    cli("league - --group us --since 2024-02-01 --until 2024-01-01", stdin=WEEKS)
    assert "none yet" in cli("league --group us").err
