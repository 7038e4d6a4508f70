"""A network between the bot and our own PostgreSQL server, which can fail at a chosen moment."""

import socket
import threading
from contextlib import suppress

from bot.runtime.address import Address

_COMMIT = b"COMMIT\0"


class Relay:
    """Use it with `with`, and give the bot its `address`."""

    def __init__(self, postgres, database):
        self._port, self._listener = postgres.port, socket.create_server(("127.0.0.1", 0))
        own_port = self._listener.getsockname()[1]
        self.address = Address(database.url.replace(f":{self._port}/", f":{own_port}/"), database.password)
        self.commits_cut = 0
        self._cut = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        _hang_up(self._listener)

    def cut_commit(self, of, *, arrives):
        """Cut the next transaction that sends those bytes, just before or after its commit gets there."""
        self._cut = of, arrives

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = (
                    self._listener.accept()[0],
                    socket.create_connection(("127.0.0.1", self._port)),
                )
                for each in (client, server):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                threading.Thread(target=self._requests, args=(client, server), daemon=True).start()
                threading.Thread(target=_answers, args=(server, client), daemon=True).start()

    def _requests(self, client, server):
        is_chosen = False
        with suppress(OSError):
            while data := client.recv(1 << 16):
                is_chosen |= self._cut is not None and self._cut[0] in data
                if is_chosen and _COMMIT in data:
                    (_, arrives), self._cut = self._cut, None
                    self.commits_cut += 1
                    _hang_up(client)
                    server.sendall(data if arrives else b"")
                    break
                server.sendall(data)
        with suppress(OSError):
            server.shutdown(socket.SHUT_WR)


def _answers(server, client):
    with suppress(OSError):
        while data := server.recv(1 << 16):
            client.sendall(data)
    _hang_up(client)
    _hang_up(server)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
