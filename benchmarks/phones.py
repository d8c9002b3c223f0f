"""Thousands of browsers from one process, on loopback. It shares the cores with the server, so it is bare."""

import asyncio
import gzip
import html
import re
import time
from collections import defaultdict
from urllib.parse import urlencode, urlsplit

_ASSETS = re.compile(r'(?:href|src)="(/static/[^"]+)"')
_FONTS = re.compile(r'url\("\.\.(/vendor/[^"]+)"\)')
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Log:
    """Every request's time in milliseconds, by kind."""

    def __init__(self):
        self.times = defaultdict(list)

    def percentile(self, share, *kinds):
        times = sorted(taken for kind in kinds or self.times for taken in self.times[kind])
        return times[min(len(times) - 1, int(share * len(times)))]

    @property
    def count(self):
        return sum(map(len, self.times.values()))


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.waiting = transport, None

    def connection_lost(self, error):
        if self.waiting and not self.waiting.done():
            self.waiting.set_exception(ConnectionError("The server closed the connection"))

    def ask(self, request):
        self.received, self.waiting = b"", asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.waiting

    def data_received(self, data):
        self.received += data
        head, ended, body = self.received.partition(b"\r\n\r\n")
        if not ended or self.waiting.done():
            return
        if head[9:12] != b"204":
            if length := _LENGTH.search(head):
                if len(body) < int(length[1]):
                    return
            elif body.endswith(b"0\r\n\r\n"):
                body = _unchunked(body)
            else:
                return
        self.waiting.set_result((head.decode(), body))


def _unchunked(body):
    pieces = []
    while size := int((parts := body.partition(b"\r\n"))[0], 16):
        pieces.append(parts[2][:size])
        body = parts[2][size + 2 :]
    return b"".join(pieces)


class Phone:
    """A browser with a cookie, an empty cache and kept-alive connections. Any error or refusal raises."""

    def __init__(self, port, log):
        self.port, self.log = port, log
        self.cookie = self.token = self.seen = self.page = ""
        self.idle, self.cached = [], set()

    async def open(self, path, fields=None):
        """Gets or posts, follows redirects, and fetches what the page links to that is not in the cache."""
        head, text = await self.send("page" if fields is None else "post", path, fields)
        while target := re.search(r"(?im)^(?:location|hx-redirect): (\S+)", head):
            path = urlsplit(target[1])._replace(fragment="").geturl()
            head, text = await self.send("page", path)
        self.path, self.page = path, text
        self.token, self.seen = self.field("csrf_token") or self.token, self.field("seen")
        for asset in _ASSETS.findall(text):
            await self._fetch(asset)

    async def poll(self, url, due):
        """Returns what changed. It is timed from when it was due, so that a stall can't hide."""
        _, text = await self.send(
            "poll", f"{url}{'&' if '?' in url else '?'}seen={self.seen}", None, True, due
        )
        self.seen = self.field("seen", text) or self.seen
        return text

    def field(self, name, text=None):
        found = re.search(f'name="{name}" value="([^"]*)"', self.page if text is None else text)
        return html.unescape(found[1]) if found else ""

    def poller(self):
        """The address and the interval in seconds, as the page gives them."""
        url, every = re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)ms', self.page).groups()
        return html.unescape(url), int(every) / 1000

    async def send(self, kind, path, fields=None, htmx=False, due=None):
        start = due or time.monotonic()
        request = f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        request += (
            f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip, deflate\r\n" + "HX-Request: true\r\n" * htmx
        )
        body = "" if fields is None else urlencode({"csrf_token": self.token} | fields)
        if body:
            request += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        connection = await self._connection()
        head, content = await connection.ask(f"{request}\r\n{body}".encode())
        self.idle.append(connection)
        self.log.times[kind].append(1000 * (time.monotonic() - start))
        if head[9] not in "23":
            raise RuntimeError(f"A {kind} was answered {head[9:12]}")
        if kind == "page" and (cookie := re.search(r"(?im)^set-cookie: ([^;]+)", head)):
            self.cookie = cookie[1]
        if not content or (kind == "asset" and "base.css" not in path):
            return head, ""
        return head, (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode()

    def close(self):
        for connection in self.idle:
            connection.transport.close()

    async def _fetch(self, asset):
        if asset not in self.cached:
            self.cached.add(asset)
            _, text = await self.send("asset", asset)
            for font in _FONTS.findall(text):
                await self._fetch(f"/static{font}")

    async def _connection(self):
        while self.idle:
            if not (connection := self.idle.pop()).transport.is_closing():
                return connection
        return (await asyncio.get_running_loop().create_connection(Connection, "127.0.0.1", self.port))[1]
