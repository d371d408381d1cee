"""How a value crosses the pipe between the app and its worker: a length, then a pickle."""

import pickle
from struct import Struct

HEADER = Struct("!I")


def framed(value: object) -> bytes:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body
