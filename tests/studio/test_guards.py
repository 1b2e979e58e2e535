"""Requests that the studio must refuse, made to one that the test has started."""

import http.client
import json
import signal
from urllib.parse import urlsplit

import pytest

from analyzer.studio.guards import MOST_BYTES

PATHS = ["/", "/part/open", "/act", "/events", "/replay", "/download/png", "/anything"]


def test_the_guards(serve):
    process, address = serve()
    url = urlsplit(address)

    def status(path, method="GET", body=None, query=url.query, **headers):
        connection = http.client.HTTPConnection(url.hostname, url.port, timeout=20)
        connection.request(method, f"{path}?{query}", body, headers)
        with connection.getresponse() as response:
            assert response.headers["Referrer-Policy"] == "no-referrer"
            return response.status

    assert url.hostname == "127.0.0.1"
    assert status("/") == status("/", Host=f"localhost:{url.port}") == 200
    for path in PATHS:
        for query in ("", "token=", url.query[:-1], "token=%D1%8F"):
            assert status(path, query=query) == 403
        assert status(path, Host=f"example.org:{url.port}") == 403
        for origin in ("http://example.org", "null", f"http://127.0.0.1:{url.port + 1}"):
            assert status(path, Origin=origin) == 403
    undo = json.dumps({"do": "undo", "revision": 0})
    assert status("/act", "POST", undo, Origin=f"http://{url.netloc}") == 200
    assert status("/act", "POST", undo, Origin="http://example.org") == 403
    assert status("/act", "POST", **{"Content-Length": str(MOST_BYTES + 1)}) == 413
    assert status("/act", "POST", **{"Transfer-Encoding": "chunked"}) == 411
    assert status("/act", "POST", "[" * 5000) == status("/act", "POST", b"\xff") == 400
    assert status("/part/..%2F..%2Fpyproject.toml") == 404
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == 0


def test_a_port_in_use_is_a_clear_error(serve, cli):
    port = urlsplit(serve()[1]).port
    status, _out, error = cli(f"studio --port {port} --no-browser")
    assert status == 2
    assert f"port {port} cannot be used" in error


@pytest.mark.parametrize("words", ["--lang de", "--effort some", "no-such-file.yaml"])
def test_bad_options_are_refused_before_it_listens(cli, here, words):
    status, out, _error = cli(f"studio {words} --no-browser")
    assert (status, out) == (2, "")
