import csv
import io
import random
from datetime import date, timedelta

import numpy as np
import pytest

from scoredle import Calendar, Dictionary, grade, league, review, share_text
from scoredle.importers.shares import score_record
from scoredle.leagues.standings import Edges, standings

import naive
from puzzle_server import FIRST, made_up_answers
from sweeps import slow

TILES = str.maketrans("GYN", "🟩🟨⬛")


def simulated(seed, players=6, days=120):
    """Scores with each player's true mean. Every other player skips most of the hard days."""
    rng = np.random.default_rng(seed)
    strengths, hardness = rng.normal(0, 0.25, players), rng.normal(4, 0.6, days)
    noise = rng.normal(0, 0.85, (players, days))
    scores = np.clip(np.round(hardness - strengths[:, None] + noise), 1, 7)
    skips = np.where((np.arange(players) % 2)[:, None] & (hardness > 4.1), 0.85, 0.15)
    return scores * (rng.random((players, days)) > skips), strengths


def test_edges_equal_plain_least_squares():
    scores = simulated(0, 4, 30)[0]
    scores = scores[:, (scores > 0).sum(axis=0) > 1]
    players, days = np.nonzero(scores)
    design = np.hstack([-np.eye(4)[players], np.eye(scores.shape[1])[days]])
    edges = np.linalg.lstsq(design, scores[players, days])[0][:4]
    assert Edges(scores).edge == pytest.approx(edges - edges[players].mean())


def test_intervals_cover_the_truth_and_the_ranking_beats_the_raw_average():
    covered, ordered, raw = [], [], []
    for scores, strengths in map(simulated, range(300)):
        edges = Edges(scores)
        truth = strengths - np.average(strengths, weights=edges.shared)
        covered += [abs(edges.edge[n] - truth[n]) <= edges.margin(n) for n in range(6)]
        means = scores.sum(axis=1) / (scores > 0).sum(axis=1)
        for found, guess in ((ordered, edges.edge), (raw, -means)):
            found.append(np.mean((guess > guess[:, None]) == (strengths > strengths[:, None])))
    assert 0.935 < np.mean(covered) < 0.965
    assert np.mean(ordered) > np.mean(raw) + 0.07


def group(rng, attendance, first_days, days, lead=0.0):
    """The first player is `lead` guesses better than the others, who are equal."""
    count = len(attendance)
    means = rng.normal(4, 0.5, days) - lead * (np.arange(count) == 0)[:, None]
    scores = np.clip(np.round(rng.normal(means, 0.9)), 1, 7).astype(int)
    plays = rng.random((count, days)) < np.array(attendance)[:, None]
    plays &= np.arange(days) >= np.array(first_days)[:, None]
    return {
        f"P{n}": {
            int(at): score_record(int(at), int(own[at]) % 7 or None)
            for at in np.flatnonzero(plays[n])
        }
        for n, own in enumerate(scores)
        if plays[n].any()
    }


@pytest.mark.parametrize("groups", [150, slow(2000)])
@pytest.mark.parametrize(
    ("attendance", "first_days", "days"),
    [
        ((1, 1), (0, 0), 12),
        ((1, 0.5), (0, 0), 60),
        ((0.9, 0.9, 0.9, 1), (0, 0, 0, 88), 100),
        ((1, 0.2, 0.7), (0, 0, 20), 40),
        ((0.8,) * 10, (0,) * 10, 30),
    ],
)
def test_among_equals_hardly_any_group_has_a_best_player(attendance, first_days, days, groups):
    rng = np.random.default_rng(0)
    found = [standings(group(rng, attendance, first_days, days), {}) for _ in range(groups)]
    assert all(one.is_clear == ("more than chance" in one.verdict) for one in found)
    assert np.mean([one.is_clear for one in found]) <= 0.05


@pytest.mark.parametrize(("players", "groups"), [(2, 60), (6, 60), slow(10, 1000)])
def test_a_player_who_is_half_a_guess_ahead_is_named(players, groups):
    rng = np.random.default_rng(0)
    found = [
        standings(group(rng, (1,) * players, (0,) * players, 100, 0.5), {}) for _ in range(groups)
    ]
    assert np.mean([one.is_clear and one.leader == "P0" for one in found]) >= 0.8


def table(scores):
    rows = (
        f"{name},{1230 + n},{score}\n"
        for name, own in scores.items()
        for n, score in enumerate(own)
        if score != "-"
    )
    return io.BytesIO(("player,puzzle,score\n" + "".join(rows)).encode())


def test_wins_streaks_duels_months_and_days():
    result = league(table({"Ann": "33X3333-", "Bob": "44X53444", "Cy": "--------3"}))
    ann, bob, cy = result.players
    assert (ann.edge - bob.edge, ann.edge) == pytest.approx((6 / 7, 3 / 7))
    assert (ann.won, ann.mean, ann.day_wins, ann.best_streak, ann.streak) == (6, 3, 6, 4, 0)
    assert (bob.day_wins, bob.streak, cy.edge, cy.shared) == (1, 5, None, 0)
    (duel,) = result.head_to_head
    assert (duel.player, duel.wins, duel.ties, duel.losses) == ("Ann", 5, 2, 0)
    assert (ann.mean_with_losses, ann.points, bob.points, cy.points) == (25 / 7, 31, 29, 5)
    assert result.months == ()
    assert (result.hardest[0].puzzle, result.hardest[0].mean) == (1232, pytest.approx(7))
    assert ("too few games yet" in result.verdict, result.leader, result.is_clear) == (
        True,
        None,
        False,
    )
    close = league(table({"Ann": "3453" * 3, "Bob": "4444" * 3}))
    assert ("too close to call" in close.verdict, close.leader, close.is_clear) == (
        True,
        "Ann",
        False,
    )
    assert [(one.month, one.name) for one in close.months] == [("2024-11", "Ann")]
    assert league(table({"Ann": "3453", "Bob": "4444"}), since=date(2024, 11, 2)).games == 4


def test_an_opener_is_named_only_on_strong_evidence():
    rng, nyt, answers = (
        random.Random(0),
        Dictionary.builtin(),
        made_up_answers(FIRST + timedelta(149)),
    )
    openers = {
        "Loyal": lambda: "slate" if rng.random() < 0.75 else rng.choice(nyt.answers),
        "Fickle": lambda: rng.choice(["crane", "adieu", "house", "train"]),
        **{f"Random {n}": lambda: rng.choice(nyt.answers) for n in range(10)},
    }
    chat = "".join(
        f"4/11/24, 07:12 - {name}: Wordle {puzzle} 2/6\n{row.translate(TILES)}\n🟩🟩🟩🟩🟩\n"
        for name, opener in openers.items()
        for puzzle, answer in enumerate(answers.values())
        for row in [naive.score(opener(), answer)]
    )
    players = league(io.BytesIO(chat.encode()), calendar=Calendar(answers)).players
    (loyal,) = [one for one in players if one.opener]
    assert (loyal.name, loyal.opener) == ("Loyal", "slate")
    assert loyal.opener_share == pytest.approx(0.77, abs=0.08)
    assert loyal.opener_loss == pytest.approx((11283 - 11219) / 3158)
    assert all(one.skill is None for one in players)


def test_shares_with_words_give_the_skill():
    game = review(["tarse", "chore", "sushi"])
    grid = "\n".join(turn.pattern.translate(TILES) for turn in game.turns)
    posts = [f"Wordle 1,234 3/6\n{grid}", share_text(game, "reddit")]
    chat = "".join(f"4/11/24, 07:12 - Ann: {post}\n" for post in posts)
    assert league(io.BytesIO(chat.encode())).players[0].skill == grade(game).skill


def test_names_stay_text_and_no_message_is_kept(cli, tmp_path):
    names = ["=cmd()", "<img src=x>", "\x1b[2J[red]"]
    chat = "".join(f"4/11/24, 07:12 - {name}: a secret\nWordle 1,234 3/6\n" for name in names)
    (tmp_path / "chat.txt").write_text(chat)
    html, table = tmp_path / "league.html", tmp_path / "league.csv"
    shown = cli("league", tmp_path / "chat.txt", "--html", html, "--csv", table).out
    assert "\\x1b[2J[red]" in shown
    assert "&lt;img src=x&gt;" in html.read_text()
    assert "'=cmd()" in [
        row["name"] for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())
    ]
    assert "secret" not in shown + html.read_text() + table.read_text()
    assert cli("league", tmp_path / "chat.txt", "--csv", tmp_path / "chat.txt").status == 2
