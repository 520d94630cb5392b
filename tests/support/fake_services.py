"""Loopback servers that keep the documented contracts of X and MediaWiki. The posts are made up."""

import html
import json
import re
import threading
import time
import unicodedata
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "AAAA-secret-token"


def loosely(text):
    bare = unicodedata.normalize("NFD", text.lower()).encode("ascii", "ignore").decode()
    return f" {' '.join(re.findall('[a-z]+', bare))} "


class Service:
    """`script` holds faults to serve first: functions of the handler, as made below."""

    def __init__(self, texts=()):
        self.texts, self.script, self.requests, self.times = list(texts), [], [], []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.query = dict(parse_qsl(urlsplit(self.path).query))
                service.requests.append(self.query)
                service.times.append(time.time())
                (service.script.pop(0) if service.script else service.answer)(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def matching(self, query):
        phrases = [loosely(phrase) for phrase in re.findall(r'"([^"]*)"', query)]
        return [
            (n, text)
            for n, text in enumerate(self.texts)
            if any(p in loosely(text) for p in phrases)
        ]


def reply(status, body, **headers):
    def serve(handler):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in (headers | {"content_length": len(content)}).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return serve


def hang_up(handler):
    handler.connection.close()


def stall(handler):
    time.sleep(2)


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n")
    for _ in range(40):
        handler.wfile.write(b" ")
        time.sleep(0.05)


class FakeX(Service):
    billed = 0

    def answer(self, handler):
        query, size = handler.query["query"], int(handler.query["max_results"])
        is_valid = (
            re.fullmatch(r'\("[^"]+"( OR "[^"]+")*\) -is:retweet', query) and len(query) <= 512
        )
        if handler.headers["Authorization"] != f"Bearer {TOKEN}":
            return reply(401, {"title": "Unauthorized"})(handler)
        if not (
            is_valid and 10 <= size <= 100 and handler.path.startswith("/2/tweets/search/recent?")
        ):
            return reply(400, {"title": "Invalid Request"})(handler)
        start, found = int(handler.query.get("next_token", 0)), self.matching(query)
        posts = [
            self.post(*match, handler.query.get("tweet.fields", ""))
            for match in found[start : start + size]
        ]
        self.billed += len(posts)
        meta = {"result_count": len(posts)} | (
            {"next_token": str(start + size)} if found[start + size :] else {}
        )
        body = {"meta": meta} | ({"data": posts} if posts else {})
        return reply(
            200, body, x_rate_limit_remaining=449, x_rate_limit_reset=int(time.time()) + 900
        )(handler)

    def post(self, number, text, fields):
        post = {
            "id": str(number),
            "edit_history_tweet_ids": [str(number)],
            "text": html.escape(text[:280], False),
        }
        if len(text) > 280 and "note_tweet" in fields:
            post["note_post" if number % 2 else "note_tweet"] = {"text": html.escape(text, False)}
        return post | {"created_at": "2026-01-02T03:04:05.000Z"}

    def phrases_asked(self):
        return [
            phrase
            for request in self.requests
            for phrase in re.findall(r'"([^"]*)"', request["query"])
        ]


TIMED_OUT = {
    "warnings": {"search": {"*": "The search timed out, only partial results are available."}}
}


class FakeWiki(Service):
    """`texts` are wikitext. `scans` has the HTML of pages whose wikitext is only a tag."""

    def __init__(self, texts=(), scans=None, slow=()):
        super().__init__(texts)
        self.scans, self.slow = scans or {}, slow

    def answer(self, handler):
        query = handler.query
        if "@" not in handler.headers["User-Agent"]:
            return reply(403, b"Please set a user-agent")(handler)
        if query["action"] == "parse":
            return reply(200, {"parse": {"text": self.rendered(int(query["pageid"]))}})(handler)
        if any(word in query["srsearch"] for word in self.slow):
            return reply(200, TIMED_OUT | {"query": {"search": []}})(handler)
        start, size = int(query["sroffset"]), int(query["srlimit"])
        found = self.matching(query["srsearch"])
        results = [
            {"title": f"Page {n}", "pageid": n, "snippet": self.snippet(n)}
            for n, _ in found[start : start + size]
        ]
        more = {"continue": {"sroffset": start + size}} if found[start + size :] else {}
        return reply(200, {"query": {"search": results}} | more)(handler)

    def rendered(self, number):
        paragraphs = re.sub(r"''|\[\[|\]\]", "", self.texts[number]).split("\n\n")
        return self.scans.get(number) or "".join(f"<p>{html.escape(p)}</p>" for p in paragraphs)

    def snippet(self, number):
        """As the real ones: cut anywhere with no mark, and empty if markup is in the phrase."""
        text = self.texts[number]
        if "''" in text or number in self.scans:
            return ""
        start = max(text.find("more") - 40, 0)
        marked = "<span class='searchmatch'>more</span>"
        return html.escape(text[start : start + 80]).replace("more", marked)
