import json
import os
import signal
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
import urllib3.util.retry

from scoredle import Calendar, StorageError, UpdateError, update_calendar
from scoredle.words.calendar import default_path, save

from puzzle_server import PuzzleServer

TODAY = date.today()


def ago(days):
    return TODAY - timedelta(days)


def past(service):
    return {day: word for day, word in service.answers.items() if day <= TODAY}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The waits between retries, which are noted and not waited."""
    waited = []
    monkeypatch.setattr(urllib3.util.retry, "time", SimpleNamespace(sleep=waited.append))
    return waited


@pytest.fixture
def behind(service, keep_calendar):
    """A calendar that lacks the last 100 days, which take four requests."""
    keep_calendar({day: word for day, word in service.answers.items() if day <= ago(100)})
    return len(Calendar.load())


def test_a_first_update_fetches_every_day_and_a_second_nothing(cli, service):
    days = len(past(service))
    assert cli("update --json").json == {"added": days, "known": days, "latest": str(TODAY)}
    assert Calendar.load() == past(service)
    assert len(service.asked) == -(-days // 31)
    service.asked.clear()
    assert cli("update").out.startswith(
        f"Added 0 answers. The calendar has {days:,}, up to {TODAY}."
    )
    assert service.asked == []


def test_only_missing_days_are_asked_for(service, keep_calendar):
    keep_calendar({day: word for day, word in past(service).items() if day not in (ago(9), TODAY)})
    assert update_calendar().added == 2
    assert [path[-21:] for path in service.asked] == [f"{ago(9)}/{ago(9)}", f"{TODAY}/{TODAY}"]


@pytest.mark.parametrize(
    "special", [{}, {"solution": "bonus", "days_since_launch": None}, {"solution": "bonus"}]
)
def test_a_repeated_day_neither_wins_nor_crowds_out_another(service, behind, special):
    service.specials = {ago(90): [special], ago(3): [special]}
    assert update_calendar().added == 100
    assert Calendar.load() == past(service)


def test_no_future_answer_is_stored(service, behind):
    service.leaks_future = True
    assert update_calendar().latest == TODAY
    assert max(json.loads(default_path().read_text())["answers"]) == str(TODAY)


def test_a_sites_update_stores_two_more_days_which_nothing_shows_yet(cli, service, behind):
    assert cli("update --ahead --json").json["latest"] == str(ago(-2))
    assert Calendar.load().latest == TODAY
    assert Calendar.load(today=ago(-1))[ago(-1)] == service.answers[ago(-1)]
    service.answers[ago(-1)] = "zesty"
    cli("update --ahead")
    assert Calendar.load(today=ago(-1))[ago(-1)] == "zesty"
    del service.answers[ago(-2)]
    default_path().unlink()
    assert cli("update --ahead --json").json["latest"] == str(ago(-1))


def test_a_busy_or_failing_service_is_asked_again(service, behind, pauses):
    service.faults = {0: 429, 2: 500, 3: 503}
    assert update_calendar().added == 100
    assert pauses[0] == 7


@pytest.mark.parametrize(
    ("faults", "cause"),
    [(["html"], "holds no puzzles"), (["cut"], "was cut off"), ([403], "403"), ([502] * 5, "502")],
)
def test_a_bad_reply_costs_only_its_own_days(cli, service, behind, faults, cause):
    service.faults = dict(enumerate(faults, 1))
    failed = cli("update")
    assert failed.status == 2
    assert cause in failed.err
    assert "Kept 69 new answers, and 31 are missing" in failed.err
    assert cli("update --json").json["added"] == 31
    assert Calendar.load() == past(service)


def test_a_service_that_only_fails_is_soon_left_alone(service):
    service.faults = dict.fromkeys(range(99), "html")
    with pytest.raises(UpdateError, match="holds no puzzles"):
        update_calendar()
    assert len(service.asked) == 3
    assert not default_path().exists()


def test_a_gap_is_named_and_filled_later(cli, service, behind):
    lacking = {day: service.answers.pop(day) for day in (ago(50), TODAY)}
    done = cli("update --json")
    assert (done.json["added"], done.json["latest"]) == (98, str(ago(1)))
    assert f"no answer for 2 days, from {ago(50)}" in done.err
    service.answers |= lacking
    assert update_calendar().added == 2


def test_an_address_without_puzzles_is_refused(service):
    with pytest.raises(UpdateError, match="has no puzzles"):
        update_calendar(f"{service.address}/elsewhere")
    service.shutdown()
    service.server_close()
    with pytest.raises(UpdateError, match="does not answer"):
        update_calendar()


def test_ctrl_c_keeps_what_has_arrived(service, behind, spawn):
    service.faults = {2: lambda: (process.send_signal(signal.SIGINT), process.wait())}
    process = spawn("update")
    assert process.wait() == 130
    assert len(Calendar.load()) == behind + 62


@pytest.mark.parametrize(
    "text",
    [
        "date,answer\n2024-01-30,Crane\n2024-01-31,SLATE\n2099-01-01,plumb\n",
        "Wordle answers\n\nNo.;Datum;Wort\n955;30.01.2024;crane\n956;31.01.2024;slate\n",
        '{"2024-01-30": "crane", "2024-01-31": "slate"}',
        '{"results": [{"date": "2024-01-30", "number": 9, "word": "crane"},'
        ' {"date": "2024-01-31", "number": 4, "word": "slate"}]}',
        '[{"id": 1, "print_date": "2024-01-30", "solution": "crane", "editor": "Tracy"},'
        ' {"id": 2, "print_date": "2024-01-31", "solution": "slate", "editor": "Tracy"}]',
    ],
)
def test_dated_tables(cli, tmp_path, text):
    (tmp_path / "table").write_text(text)
    assert cli("update --json --from", tmp_path / "table").json["added"] == 2
    assert Calendar.load() == {date(2024, 1, 30): "crane", date(2024, 1, 31): "slate"}
    assert "plumb" not in default_path().read_text()


def test_a_table_at_an_address_and_our_own_file_are_read(service, tmp_path):
    service.pages["/answers.json"] = {"2024-01-30": "crane"}
    assert update_calendar(f"{service.address}/answers.json").added == 1
    assert update_calendar(default_path(), tmp_path / "other.json").added == 1


def test_a_table_corrects_a_day_only_when_asked(cli, tmp_path, keep_calendar):
    keep_calendar({date(2024, 1, 30): "crane"})
    (table := tmp_path / "table.csv").write_text("2024-01-30,slate\n")
    assert "--overwrite" in cli("update --from", table).err
    assert list(Calendar.load().values()) == ["crane"]
    assert cli("update --overwrite --json --from", table).json["added"] == 1
    assert list(Calendar.load().values()) == ["slate"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("crane\nslate\n", "no dates"), ("2024-01-30,crane\n2024-01-30,slate\n", "two answers")],
)
def test_a_table_that_is_no_calendar_is_refused(cli, tmp_path, text, cause):
    (tmp_path / "table").write_text(text)
    assert cause in cli("update --from", tmp_path / "table").err
    assert not default_path().exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "damaged"), ("[]", "damaged"), ('{"format":"scoredle-calendar","version":2}', "newer")],
)
def test_a_file_that_cannot_be_read_is_left_alone(cli, service, keep_calendar, text, cause):
    keep_calendar({})
    default_path().write_text(text)
    with pytest.raises(StorageError, match=cause):
        update_calendar()
    assert default_path().read_text() == text
    reviewed = cli("review slant sushi --counts")
    assert (reviewed.status, cause in reviewed.err) == (0, True)


@pytest.mark.parametrize("odd", [{"solution": None}, {"print_date": "soon"}, {"solution": "a b"}])
def test_an_odd_entry_costs_no_day(cli, service, behind, odd):
    service.specials = {ago(50): [odd], ago(2): [odd]}
    assert (cli("update --json").json["added"], Calendar.load()) == (100, past(service))


def test_without_the_archive_the_days_are_asked_for_one_by_one(cli, service, behind, monkeypatch):
    usual = service.reply
    monkeypatch.setattr(service, "reply", lambda path: None if "archive" in path else usual(path))
    assert (cli("update").err, Calendar.load()) == ("", past(service))


def test_a_bad_certificate_is_named(tmp_path):
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    certify += " -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with PuzzleServer() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("NO_PROXY", "127.0.0.1")
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(UpdateError, match="certificate is not trusted"):
            update_calendar(server.address.replace("http", "https"))


def test_two_updates_at_once_are_both_kept(tmp_path, monkeypatch):
    def slowly(calendar, path):
        time.sleep(0.05)  # long enough for the other to read the old file, were it not locked
        save(calendar, path)

    monkeypatch.setattr("scoredle.words.updates.save", slowly)
    tables = [tmp_path / f"{day}.csv" for day in (1, 2)]
    for day, table in enumerate(tables, 1):
        table.write_text(f"date,answer\n{ago(day)},crane\n")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(update_calendar, tables))
    assert list(Calendar.load()) == [ago(2), ago(1)]


def test_a_reader_on_windows_does_not_make_the_update_fail(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def while_open(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", while_open)
    (table := tmp_path / "table.csv").write_text(f"date,answer\n{ago(1)},crane\n")
    assert (update_calendar(table).added, refusals) == (1, [])
