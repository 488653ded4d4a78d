"""Keeps a release: python tests/pinning.py tests/releases/COMMIT

Run it with that commit's code and docs, Chromium and the extra `site`. It stores a file of each
format, what the page and the site leave in a browser, and what the docs show to programs. Then add
the commit to RELEASES in released.py, and delete the folder `docs` of the release before.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import documented
import httpx
from playwright.sync_api import expect, sync_playwright
from sites import StaticHost

from pages import as_file, heading, play, press, review, shows, visit

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = [sys.executable, "-m", "scoredle"]
PLAYING = (
    ("play --answer sushi", "slant\nchore\nsushi\nreview\n"),
    ("play --answer sushi --hard --max-guesses 2", "slant\nshore\n"),
    ("play --answer sushi --mode strict --prior history", "slant\n"),
    ("play --daily", "tarse\n"),
    ("play --daily --boards 2 --words original", "salet\ncrony\n"),
    ("play --answer drink,sushi", "drink\nsushi\n"),
    ("play --words english --length 6 --answer planet", "stream\nplanet\n"),
    ("play --adversary --words original", "aiery\ncanst\ndholl\nguava\n"),
    ("play --adversary", "tarse\n"),
    ("review irate round drink --date 2025-11-24 --save", ""),
    ("review slant shore sushi --hard --date 2025-11-25 --save --counts", ""),
    ("drill --count 2", "fuzzy\n/show\n/show\n"),
    ("drill --opener slate --count 1", "diner\n"),
    ("review crane bunny --date 2025-11-23 --save --counts", ""),
    ("stats --delete 2025-11-23", ""),
)
# A loss in hard mode, and a player whom the app knows by an id.
TELEGRAM = {
    "messages": [
        {"type": "message", "date": "2025-11-25T10:00:00", "from": "Zoë", "from_id": "user7"}
        | {"text": "Wordle 1,620 X/6*\n\n" + "🟩⬛⬛⬛⬛\n" * 6}
    ]
}
SCORES = "Date,Dee,Eve\n2024-10-16,3,4\n2024-10-17,X,5\n"
CHECKPOINTS = {
    "flat.jsonl": "openers stare=GNNYN --hard --top 5",
    "timed.jsonl": "openers slant=GNNNN --hard --max-guesses 5 --prior history --top 400 "
    "--time-each 0.001",
    "pairs.jsonl": "openers stare=GNNYN --pairs --top 5 --guess-list answers",
}
# The tests ask these again, of the same files.
REPORTS = ("league --group family", "verify slant.cert", CHECKPOINTS["pairs.jsonl"])
SECURE_URL = "https://scoredle.example"  # which gives the cookie another name
READ_INDEXED_DB = """async () => {
  const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
  const found = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const read = () => database.transaction(store).objectStore(store);
      const entries = {};
      for (const key of await done(read().getAllKeys())) {
        const value = await done(read().get(key));
        entries[key] = value instanceof Uint8Array ? [...value] : value;
      }
      found.push({ name, version, store, entries });
    }
  }
  return found;
}"""


def run(line, stdin=""):
    """What a command line prints."""
    return subprocess.check_output([*PROGRAM, *line.split()], input=stdin, encoding="utf-8")


def write_json(path, value):
    Path(path).write_text(json.dumps(value, indent=1) + "\n")


@contextmanager
def server(*options):
    command = [*PROGRAM, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\S+/", process.stdout.readline())[0]
        finally:
            process.terminate()


def use(page):
    """Leave something in every view. Gives the addresses of two reviews, and localStorage."""
    press(page, "Settings")
    for name, value in (("words", "original"), ("mode", "hard"), ("theme", "dark")):
        page.locator(f"dialog [name={name}]").select_option(value)
    page.locator("[name=contrast]").check()
    page.locator("[name=counts]").uncheck()
    press(page, "Done")
    links = {}
    for name, button in (("link", "Review only"), ("bookmark", "Review and save")):
        visit(page, "Review")
        page.get_by_label("Day").select_option("number")
        page.get_by_label("Puzzle number", exact=True).fill("1234")
        review(page, "salet shore sushi", button)
        heading(page, "How it adds up")
        links[name] = page.evaluate("location.hash")

    visit(page, "Play")
    press(page, "Past")  # unlike the day's puzzle, only the stored id leads back to it
    page.get_by_label("The NYT's puzzle of").fill("2025-11-22")
    press(page, "Play it")
    shows(page, "NYT of 22 Nov 2025")
    play(page, "aalii")

    visit(page, "Practice")
    press(page, "Show me")
    shows(page, "It comes back on")

    visit(page, "Statistics")
    page.get_by_role("link", name="league").tap()
    shows(page, "Paste the latest messages")
    groups = page.get_by_role("combobox", name="Group")
    for name in ("chess club", "work"):  # only the stored name leads back to the second
        if groups.count():
            groups.select_option("")
        page.get_by_label("Its name").fill(name)
        page.get_by_label("Choose a chat export").set_input_files(as_file("scores.csv", SCORES))
        expect(groups).to_have_value(name)

    visit(page, "Assist")
    for word, taps in (("salet", (0, 0)), ("shore", (6,))):
        page.get_by_label("Word", exact=True).fill(word)
        press(page, "Add")
        for tile in taps:
            page.locator(".clue .tile").nth(tile).tap()

    visit(page, "Review")
    page.get_by_label("Or type your words").fill(documented.SHARE)
    page.get_by_label("Your words, if you want them graded").fill("salet shore sushi")
    return links | {"storage": page.evaluate("({...localStorage})")}


def keep_page(browser):
    with server() as address, browser.new_context(has_touch=True) as context:
        (page := context.new_page()).goto(address)
        write_json("page.json", use(page))


def keep_site(browser, scratch):
    run(f"site {scratch / 'site'}")
    shutil.copy(scratch / "site/.scoredle-site", "site-marker.json")
    with StaticHost(scratch / "site") as host, browser.new_context(has_touch=True) as context:
        (page := context.new_page()).goto(host.address)
        stored = use(page)
        visit(page, "Statistics")
        with page.expect_download() as download:
            press(page, "Export")
        [database] = page.evaluate(READ_INDEXED_DB)
        Path("site.db").write_bytes(bytes(database["entries"].pop("games.db")))
        export = json.loads(download.value.path().read_text())
        write_json("site.json", stored | {"indexedDB": database, "export": export})


def keep_visitors():
    """Two players of a public server, one with a second device: their cookies and their data."""
    with ExitStack() as stack:
        plain = stack.enter_context(server("--public"))
        secure = stack.enter_context(server("--public", "--url", SECURE_URL))
        urls = {"ann": None, "ann's tablet": None, "bob": SECURE_URL}
        cookies = {name: {} for name in urls}

        def ask(name, route, method="POST", **request):
            headers = {"Cookie": "; ".join(map("=".join, cookies[name].items()))}
            headers |= {"Host": httpx.URL(urls[name]).host} if urls[name] else {}
            address = f"{secure if urls[name] else plain}api/{route}"
            options = {"headers": headers, "trust_env": False, "timeout": 120}
            reply = httpx.request(method, address, **options, **request).raise_for_status()
            cookies[name] |= reply.cookies
            return reply.json()

        def save(name, guesses, puzzle):
            ask(name, "saved", json={"game": {"guesses": guesses.split(), "puzzle": puzzle}})

        save("ann", "slant chore sushi", 1234)
        code = ask("ann", "devices/link", json={"name": "iPhone"})["url"].partition("code=")[2]
        ask("ann's tablet", "devices", json={"code": code, "name": "iPad"})
        save("ann's tablet", "slant sulky", 1235)
        save("bob", "slant swish sushi", 1234)
        ask("bob", f"games/{ask('bob', 'games', json={})['id']}/guesses", json={"word": "aalii"})
        for name, theme in (("ann", "family"), ("bob", "double")):
            [found] = ask(name, "drills", json={"count": 1, "theme": theme})["drills"]
            ask(name, "drills/tries", json={"drill": found["drill"], "gives_up": True})
            ask(name, "groups/results?group=family", content=SCORES.replace("Dee", name))
            while ask(name, "coach", json={"most": 9})["waiting"]:  # a call has a time limit
                pass
        visitors = {
            name: {
                "url": url,
                "cookies": cookies[name],
                "coach": ask(name, "coach", json={"most": 9}),
                "devices": ask(name, "devices", "GET")["devices"],
                **ask(name, "export", "GET"),
            }
            for name, url in urls.items()
        }
    write_json("visitors.json", visitors)


def keep_files(folder, scratch):
    os.environ["SCOREDLE_HOME"] = str(folder)
    with chdir(scratch):
        documented.write_inputs()
        write_json("telegram.json", TELEGRAM)
        run("update --from answers.csv")
        run("stats --import log.csv")
        run("league chat.txt telegram.json --group family --alias Cy=Cyrus")
    write_json("coach.json", {"coach": json.loads(run("coach --prior flat --json"))})
    for line, stdin in PLAYING:
        run(line, stdin)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        keep_page(browser)
        keep_site(browser, scratch)
    keep_visitors()
    for ending in ("csv", "json"):
        run(f"stats --export games.{ending}")
    run("solve light=NGGGG --hard --max-guesses 4 --tree tree.json")
    run("solve slant=GNNNN --certificate slant.cert")
    for name, line in CHECKPOINTS.items():
        run(f"{line} --checkpoint {name}")
    write_json("reports.json", {line: json.loads(run(f"{line} --json")) for line in REPORTS})
    for by_product in folder.glob(".*"):
        by_product.unlink()


def keep_docs(folder, scratch):
    """The examples, and of all the names, flags and keys, those that the docs show as code."""
    pages = {path.name: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md"))}
    pages["README.md"] = (ROOT / "README.md").read_text("utf-8")
    folder.mkdir()
    for name, text in pages.items():
        if examples := re.findall(r"(?s)```(?:pycon|console|toml|csv)\n.*?```\n", text):
            (folder / name).write_text("\n".join(examples), "utf-8")
    code = " ".join(re.findall(r"```(?s:.*?)```|`[^`]+`", "\n".join(pages.values())))
    shown = set(re.findall(r"--[\w-]+|\w+", code))
    os.environ["SCOREDLE_HOME"] = str(scratch / "home")
    with chdir(scratch):
        found = {
            "keys": documented.json_keys(run),
            "flags": documented.flags(run),
            "names": documented.names(),
        }
    for kind, places in found.items():
        kept = {place: " ".join(sorted(words & shown)) for place, words in sorted(places.items())}
        write_json(folder / f"{kind}.json", {place: kept[place] for place in kept if kept[place]})


if __name__ == "__main__":
    (release := Path(sys.argv[1]).resolve()).mkdir()
    with TemporaryDirectory() as temporary, chdir(release):
        os.environ["SCOREDLE_CACHE"] = temporary
        keep_files(release, Path(temporary))
        keep_docs(release / "docs", Path(temporary))
