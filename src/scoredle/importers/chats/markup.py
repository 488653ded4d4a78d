"""Telegram's HTML export, which is the one that it offers first."""

from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from scoredle.importers.chats.messages import Message, as_quote, by_name


class _Page(HTMLParser):
    """A message without a name is from the sender before it."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self._open: list[str] = []  # the classes of the divisions around this place
        self._name = self._stamp = ""
        self._text, self._quote_at = list[str](), 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._text.append("\n")
        elif tag == "div":
            self._open.append(dict(attrs).get("class") or "")
            self._text = []
            if self._open[-1] == "pull_right date details":
                self._stamp = dict(attrs).get("title") or ""
        elif tag == "blockquote":
            self._quote_at = len(self._text)

    def handle_data(self, data: str) -> None:
        self._text.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == "blockquote":
            self._text[self._quote_at :] = [as_quote("".join(self._text[self._quote_at :]))]
        if tag != "div" or not self._open:
            return
        kind, is_forwarded = self._open.pop(), "forwarded body" in self._open[-2:]
        if kind == "from_name" and not is_forwarded:
            self._name = "".join(self._text).strip().partition(" via @")[0]
        elif kind == "text" and self._name:
            self.messages.append(
                Message(
                    by_name(self._name), "".join(self._text), None, is_forwarded, self._stamp[:40]
                )
            )
        self._text = []


def read_telegram_page(lines: Iterable[str]) -> Iterator[Message]:
    page = _Page()
    for line in lines:
        page.feed(line)
        yield from page.messages
        page.messages.clear()
