"""Makes the practice table look like a hosted Foundry to the browser. It all stays on loopback."""

import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, nullcontext, suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from support.browser.chromium import launch
from support.browser.game import Screen
from support.browser.table import join
from support.browser.tabs import new_context
from support.browser.world import user_id

LAN, PUBLIC = "foundry.lan", "foundry.test"


def self_signed(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = f"req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={PUBLIC}"
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return tls


@contextmanager
def https_front(table_port, tls):
    """A reverse proxy, as hosts put before Foundry. Yields its port."""

    class Passage(BaseRequestHandler):
        def handle(self):
            with (
                suppress(OSError),
                tls.wrap_socket(self.request, server_side=True) as browser,
                socket.create_connection(("127.0.0.1", table_port)) as table,
            ):
                # The table admits only its own pages, and knows nothing of https.
                table.sendall(browser.recv(65536).replace(b"Origin: https:", b"Origin: http:"))
                other = {browser: table, table: browser}
                while data := (ready := select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    class Front(ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = 128

    with Front(("127.0.0.1", 0), Passage) as front:
        threading.Thread(target=front.serve_forever, daemon=True).start()
        try:
            yield front.server_address[1]
        finally:
            front.shutdown()


class Host:
    """One address for a game, with a Chromium that believes it to be on a LAN or the internet."""

    def __init__(self, game, browser, origin):
        self.game, self.browser, self.origin = game, browser, origin
        self.closing = game.table.closing

    def game_url(self, user, _host):
        return f"{self.origin}/game?user={user}"

    def join(self, user, **options):
        context = new_context(self.browser, ignore_https_errors=True)
        screen = Screen(join(self.browser, self, user_id(user), context=context, **options))
        self.game.screens.append(screen)
        return screen


@contextmanager
def hosted(game, name, space, tls=None):
    """Serves a game as `name`, in one of Chromium's address spaces: loopback, local or public."""
    table_port = urlsplit(game.table.url).port
    with https_front(table_port, tls) if tls else nullcontext(table_port) as port:
        flags = [
            f"--host-resolver-rules=MAP *.test 127.0.0.1, MAP {LAN} 127.0.0.1",
            f"--ip-address-space-overrides=127.0.0.1:{port}={space}",
        ]
        with launch(game.browser.browser_type, flags, whole=True) as browser:
            yield Host(game, browser, f"{'https' if tls else 'http'}://{name}:{port}")
