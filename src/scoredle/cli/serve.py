"""scoredle serve"""

from typing import Annotated

from typer import Option

from scoredle.cli.options import Machine, Setup
from scoredle.cli.terminal import note
from scoredle.parallel import thread_count
from scoredle.storage.archive import Archive


def serve(
    setup: Setup,
    machine: Machine,
    port: Annotated[int, Option(metavar="N", help="The port; 0 picks a free one.")] = 8455,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
    update_daily: Annotated[
        bool, Option("--update-daily", help="Fetch the NYT's new answer once a day.")
    ] = False,
    public: Annotated[
        bool, Option("--public", help="Give each visitor their own games, within fair limits.")
    ] = False,
    url: Annotated[
        str | None,
        Option("--url", metavar="URL", help="The address that players type, behind a proxy."),
    ] = None,
    proxy: Annotated[
        list[str] | None, Option(metavar="ADDRESS", help="Believe this proxy about clients.")
    ] = None,
) -> None:
    """Play, review and get hints in your browser.

    Examples:
      scoredle serve
      scoredle serve --dictionary my-words.txt --port 9000
      scoredle serve --public --url https://example.org/wordle --proxy 127.0.0.1
    """
    import threading
    import webbrowser

    from scoredle.server import app, listener
    from scoredle.server.hosting import Hosting, is_loopback

    hosting, threads = Hosting(host, public, url, tuple(proxy or ())), thread_count(machine.threads)
    page = app.create_app(setup.default, hosting, machine.memory, threads, update_daily)
    if public:
        with Archive():  # nobody's game could be saved in a file that this refuses
            pass
    with listener.listen(host, port) as listening:
        if not public and (url or not is_loopback(host)):
            reach = url or host
            note(f"Warning: there is no login, so anyone who can reach {reach} can use your games.")
        address = listener.address_of(listening)
        print(f"Scoredle is at {address} (Ctrl-C stops it)", flush=True)
        if not (no_browser or public):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        listener.run(page, listening, hosting.proxies)
