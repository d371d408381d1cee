"""Handlers that are remembered are those that Textual would find."""

from functools import partial

from support.pilot import playing
from textual import _callback, events, on
from textual.widget import Widget

from tui.terminal import dispatch


class Decorated(Widget):
    @on(events.MouseEvent)
    def any_mouse(self): ...

    @on(events.Show)
    def on_hide(self): ...


async def test_each_node_has_the_handlers_that_textual_finds():
    click = events.MouseDown(None, 0, 0, 0, 0, 1, False, False, False)
    messages = [click, events.Idle(), events.Mount(), events.Show(), events.Hide(), events.Key("a", "a")]
    async with playing() as player:
        for node in (player.app, *player.app._registry, Decorated()):
            for message in messages:
                asked = node, message.handler_name, message
                assert list(dispatch._get_dispatch_methods(*asked)) == list(dispatch._search(*asked))


def test_a_method_has_as_many_parameters_as_textual_counts():
    class Handlers:
        def two(self, first, second=None): ...

    dispatch.remember_handlers()
    method = Handlers().two
    assert [_callback.count_parameters(each) for each in (partial(method), partial(method, 1), method)] == [
        2,
        1,
        2,
    ]
