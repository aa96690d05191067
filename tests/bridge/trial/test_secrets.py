"""What a trial's report leaves out, and what it keeps because a bug report needs it."""

from pathlib import Path

import pytest

from ep_bridge.trial.secrets import Secrets


@pytest.fixture
def secrets():
    secrets = Secrets("https://zoe.example.org/titan/")
    secrets.add('a "long" pass\\word', "gm", "")
    return secrets


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("at https://zoe.example.org/titan/modules/a.mjs:3:1", "at […]/modules/a.mjs:3:1"),
        ("ZOE.example.org refused", "[…] refused"),
        ("(wss://cdn.example.com:8443/socket.io/?session=ab12&EIO=4)", "([…]/socket.io/[…])"),
        ("http://zoe:pw@localhost:30000/join", "[…]/join"),
        ("from 203.0.113.9:30000 and [2001:db8::7]", "from […]:30000 and [[…]]"),
        ("ip:203.0.113.9, //203.0.113.9/a", "ip:[…], //[…]/a"),
        ("code 7K2M-9QXA-0B1C-D3E4-F5G6.", "code […]."),
        ("key AB12-CD34-EF56-GH78-IJ90-KL12", "key […]"),
        (r"C:\Users\Zoé Martin\AppData\x", r"[…]\AppData\x"),
        (r'"C:\\Users\\zoe\\x"', r'"[…]\\x"'),
        ("open '/Users/zoe/Library/x', file:///home/zoe/x", "open '[…]/Library/x', file://[…]/x"),
        ('fill(a "long" pass\\word)', "fill([…])"),
        (r'{"said": "a \"long\" pass\\word"}', '{"said": "[…]"}'),
        ("a%20%22long%22%20pass%5Cword", "[…]"),
        ("gm, in a fragment", "[…], in a fragment"),
    ],
)
def test_a_secret_is_left_out(secrets, text, left):
    assert secrets.removed_from(text) == left
    assert secrets.found_in(text) and not secrets.found_in(left)


@pytest.mark.parametrize(
    "text",
    [
        "ws://127.0.0.1:30777 and http://localhost:30000/modules/epbridge/main.mjs:10:20",
        "Chrome/140.0.0.0 on 14.366, at 2026-01-02T20:35:59.1Z",
        "Is it here? Yes: modules/x/home/y.mjs",
    ],
)
def test_what_tells_nothing_of_the_user_is_kept(secrets, text):
    assert secrets.removed_from(text) == text


def test_the_home_folder_is_left_out_wherever_it_is(monkeypatch):
    monkeypatch.setenv("HOME", "/srv/people/zoe")

    assert Secrets("http://localhost/").removed_from(f"{Path.home()}/x") == "[…]/x"
