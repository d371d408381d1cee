"""This game's roles in the palette, in the columns of `tui.widgets.palette.ROLES`."""

COLORS = {
    "snake": "5faf5f 5faf5f g g w",
    "snake-band": "008700 008700 c c K",
    "snake-spine": "005f00 005f00 k k k",
    "snake-head": "d7ff87 005f00 Y b W",
    "on-head": "121212 ffffff k W k",
    "food": "ff5f5f d70000 R r W",
    "wall": "6c6c6c 8a8a8a w K K",
    "wall-mark": "8a8a8a a8a8a8 K w k",
    "route": "5fafff 005faf C b W",
    "route-faint": "005f87 afd7ff b C K",
    "searched": "af87ff 875fd7 m M K",
}
