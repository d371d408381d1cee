"""`puzzle-tui serve` on a loopback port, and the OpenSSH client to visit it with."""

import os
import re
import subprocess

from support.processes import children
from support.terminal import APP, TIMEOUT, Terminal


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def client_options(port, key):
    """Options that keep the client away from the user's own configuration, keys and agent."""
    settings = [f"Port={port}", "IdentityAgent=none", "IdentitiesOnly=yes", "LogLevel=INFO"]
    settings += ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "PasswordAuthentication=no"]
    settings += [f"IdentityFile={key}"] if key else ["PubkeyAuthentication=no"]
    return ["-F", "/dev/null", *(f"-o{setting}" for setting in settings)]


class Server:
    def __init__(self, home, *options, command=APP, env=None):
        self.folder = home / "server"
        home.mkdir(exist_ok=True)
        self._log = home / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, options)],
                env={**os.environ, "PUZZLE_TUI_HOME": str(home), **(env or {})},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(3))
        assert self.greeting, self.log
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=TIMEOUT)

    @property
    def log(self):
        return self._log.read_text()

    @property
    def players(self):
        """Their process ids."""
        return [pid for nursery in children(self.process.pid) for pid in children(nursery)]

    def command(self, key, *options, name="ada", words=(), port=None):
        return ["ssh", *client_options(port or self.port, key), *options, "-l", name, "127.0.0.1", *words]

    def visit(self, key, *options, name="ada", **terminal):
        return Terminal(self.command(key, *options, name=name), **terminal)

    def run(self, key, *options, words=()):
        """The client with no terminal, run to its end."""
        return run(self.command(key, *options, words=words))


def run(command):
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=TIMEOUT, check=False
    )
