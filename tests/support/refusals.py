"""Check an error by the words that a player would read."""

import re
from contextlib import contextmanager

import pytest

from engines.errors import InputError
from tui.catalog import explain


@contextmanager
def refused(pattern, kind=InputError):
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, explain(caught.value)), explain(caught.value)
