"""A stand-in on loopback for the NYT's puzzle service, with the limits that it is known to have."""

import json
import random
import re
import sys
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from scoredle import Dictionary

FIRST = date(2021, 6, 19)


def made_up_answers(until, seed=0):
    """An answer for each day, drawn from the original list without repeats while it lasts."""
    words = sorted({*Dictionary.builtin("nyt-2309").answers} & {*Dictionary.builtin().answers})
    random.Random(seed).shuffle(words)
    return {FIRST + timedelta(n): words[n % len(words)] for n in range((until - FIRST).days + 1)}


class PuzzleServer(ThreadingHTTPServer):
    """`faults` maps a request's number to what happens in place of its reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.answers = made_up_answers(date.today() + timedelta(30))
        self.specials, self.pages, self.faults, self.asked = {}, {}, {}, []
        self.leaks_future = False

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # an interrupted client hangs up
            super().handle_error(request, client_address)

    def puzzle(self, day):
        number = (day - FIRST).days
        solution = self.answers[day]
        return {"id": 1, "print_date": str(day), "solution": solution, "days_since_launch": number}

    def reply(self, path):
        if found := re.fullmatch(r"/svc/wordle/v2/(.*)\.json", path):
            day = date.fromisoformat(found[1])
            return self.puzzle(day) if day in self.answers else None
        if not (found := re.fullmatch(r"/svc/games/v1/archive/wordle/(.*)/(.*)", path)):
            return self.pages.get(path)
        start, end = map(date.fromisoformat, found.groups())
        assert (end - start).days < 31
        puzzles = []
        for day in self.answers:
            if start <= day <= min(end, date.today()) or (self.leaks_future and day > date.today()):
                puzzles += [self.puzzle(day) | special for special in self.specials.get(day, ())]
                puzzles.append(self.puzzle(day))
        return puzzles[:31]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.server.faults.get(len(self.server.asked))
        self.server.asked.append(self.path)
        reply = self.server.reply(self.path)
        body = b"<html>Please log in</html>" if fault == "html" else json.dumps(reply).encode()
        if callable(fault):
            fault()
        self.send_response(fault if isinstance(fault, int) else 404 if reply is None else 200)
        if fault == 429:
            self.send_header("Retry-After", "7")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass
