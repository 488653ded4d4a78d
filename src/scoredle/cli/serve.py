"""scoredle serve"""

import sys
from typing import Annotated

from typer import Option

from scoredle.cli.options import Setup
from scoredle.parallel import thread_count
from scoredle.sizes import read_size
from scoredle.storage.archive import Archive


def serve(
    setup: Setup,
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
        list[str] | None,
        Option(
            metavar="ADDRESS", help="Believe this proxy about clients, in place of one on loopback."
        ),
    ] = None,
    memory: Annotated[
        int | None,
        Option(
            metavar="SIZE",
            parser=read_size,
            help="The most memory for each search's memo, and for its table. "
            "Default: 2GB, or with --public what fits this machine.",
        ),
    ] = None,
    threads: Annotated[
        int | None, Option(metavar="N", help="Threads to use. By default, one for each processor.")
    ] = None,
) -> None:
    """Play, review and get hints in your browser.

    Examples:
      scoredle serve
      scoredle serve --dictionary my-words.txt --port 9000
      scoredle serve --public --url https://example.org/wordle
    """
    import threading
    import webbrowser

    import segno

    from scoredle.server import app, listener
    from scoredle.server.hosting import Hosting
    from scoredle.server.lock import owners_secret

    hosting, threads = Hosting(host, public, url, tuple(proxy or ())), thread_count(threads)
    page = app.create_app(setup.default, hosting, memory, threads, update_daily)
    if public:
        with Archive():  # nobody's game could be saved in a file that this refuses
            pass
    query = f"?secret={owners_secret()}" if hosting.needs_secret else ""
    with listener.listen(host, port) as listening:
        address = listener.address_of(listening) + query
        print(f"Scoredle is at {address} (Ctrl-C stops it)")
        if hosting.needs_secret:
            shared = (
                f"{url.rstrip('/')}/" if url else listener.address_of(listening, for_others=True)
            )
            print(f"On another device, scan this code or open {shared}{query}")
            print("Whoever has that address can use your games.")
            segno.make(shared + query).terminal(compact=True)
            address = shared + query if url else address
        sys.stdout.flush()
        if not (no_browser or public):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        listener.run(page, listening, hosting.believed_proxies)
