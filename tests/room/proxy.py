"""A proxy on loopback that puts a room under a path prefix, and can lose its network."""

import select
import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, prefix):
        super().__init__(("127.0.0.1", 0), Relay)
        self.prefix, self.url = prefix, f"http://127.0.0.1:{self.server_address[1]}{prefix}"
        self.is_down, self.request_heads = False, []
        # The line then goes down just as the room's next frame is on its way.
        self.loses_reply = False

    def lead_to(self, room):
        self.target = "127.0.0.1", room._live.address.port


class Relay(BaseRequestHandler):
    def handle(self):
        proxy, browser = self.server, self.request
        head = browser.recv(65_536).decode()
        proxy.request_heads.append(head)
        if proxy.is_down or not head.startswith(f"GET {proxy.prefix}"):
            return
        with suppress(OSError), socket.create_connection(proxy.target) as room:
            room.sendall(head.replace(proxy.prefix, "/", 1).encode())
            while not proxy.is_down:
                for source in select.select([browser, room], [], [], 0.02)[0]:
                    if not (data := source.recv(65_536)):
                        return
                    if proxy.loses_reply and source is room:
                        proxy.loses_reply = False
                        return
                    (room if source is browser else browser).sendall(data)


@contextmanager
def proxying(prefix):
    with Proxy(prefix) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.is_down = True
            proxy.shutdown()
