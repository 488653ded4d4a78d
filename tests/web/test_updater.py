import time
from datetime import date, timedelta

import pytest
from fastapi.testclient import TestClient

from scoredle import Calendar, Position
from scoredle.server import updater
from scoredle.server.app import create_app
from scoredle.server.hosting import Hosting


@pytest.fixture(autouse=True)
def _one_day_behind(service, keep_calendar):
    keep_calendar({day: word for day, word in service.answers.items() if day < date.today()})


def serving(**options):
    return TestClient(create_app(Position(), Hosting("127.0.0.1"), **options), "http://127.0.0.1")


def test_only_the_button_updates_and_only_from_the_configured_address(service):
    with serving() as client:
        assert client.get("/api/calendar").json()["latest"] == str(date.today() - timedelta(1))
        assert service.asked == []
        other = {"source": f"{service.address}/other"}
        reply = client.post("/api/calendar", params=other, json=other)
    assert reply.json()["latest"] == str(date.today())
    assert service.answers[date.today()] not in reply.json().values()
    assert [path[:5] for path in service.asked] == ["/svc/"]


def test_the_daily_update_tries_again_after_a_failure(service, monkeypatch):
    monkeypatch.setattr(updater, "LOOK_SECONDS", 0.01)
    service.faults = {0: "html"}
    with serving(update_daily=True):
        for _ in range(3000):
            if Calendar.load().latest == date.today():
                break
            time.sleep(0.01)
    assert Calendar.load().latest == date.today()
    assert len(service.asked) == 2
