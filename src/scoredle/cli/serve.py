"""scoredle serve"""

from typing import Annotated

from typer import Option

from scoredle.cli.options import Machine, Setup
from scoredle.cli.terminal import note
from scoredle.threads import thread_count


def serve(
    setup: Setup,
    machine: Machine,
    port: Annotated[int, Option(metavar="N", help="The port; 0 picks a free one.")] = 8455,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
    update_daily: Annotated[
        bool, Option("--update-daily", help="Fetch the NYT's new answer once a day.")
    ] = False,
) -> None:
    """Play, review and get hints in your browser.

    Examples:
      scoredle serve
      scoredle serve --dictionary my-words.txt --port 9000
    """
    import threading
    import webbrowser

    from scoredle.web import app, guards, server

    threads = thread_count(machine.threads)
    page = app.create_app(setup.position(), host, machine.memory, threads, update_daily)
    with server.listen(host, port) as listener:
        if not guards.is_loopback(host):
            note(f"Warning: there is no login, so anyone who can reach {host} can use your games.")
        address = server.address_of(listener)
        print(f"Scoredle is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(page, listener)
