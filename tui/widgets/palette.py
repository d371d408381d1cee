"""Every color of the app, by role, for each theme and each kind of terminal.

The full colors all come from the 256-color table, so a game looks the same over SSH. Left to itself, Rich
would fold close shades into one on a 16-color terminal, so those get colors of their own, as does NO_COLOR.
"""

from typing import Literal

from textual.color import Color
from textual.theme import Theme

Depth = Literal["full", "16", "none"]

# The values that Rich maps onto the 16 standard colors; upper case is the bright one.
DIM = dict(k="000", r="a00", g="0a0", y="a50", b="00a", m="a0a", c="0aa", w="aaa")  # noqa: C408
STANDARD = DIM | dict(K="555", R="f55", G="5f5", Y="ff5", B="55f", M="f5f", C="5ff", W="fff")  # noqa: C408

# role: dark, light, dark in 16 colors, light in 16 colors, dark without color (light is its inverse)
ROLES = {
    "background": "1c1c1c eeeeee k W k",
    "surface": "262626 e4e4e4 k W k",
    "panel": "3a3a3a d0d0d0 K w K",
    "foreground": "e4e4e4 1c1c1c W k W",
    "muted": "a8a8a8 585858 w K w",
    "frame": "6c6c6c 8a8a8a w K w",
    "primary": "5fafff 005faf C b W",
    "on-primary": "121212 ffffff k W k",
    "accent": "ffd75f 875f00 Y m W",
    "success": "87d787 005f00 G g W",
    "warning": "ffaf5f af5f00 Y y W",
    "error": "ff8787 af0000 R r W",
    # Mines
    "floor": "121212 ffffff k W k",
    "tile": "4e4e4e bcbcbc K w K",
    "tile-mark": "8a8a8a eeeeee w W w",
    "tile-edge": "303030 8a8a8a K K K",
    "tile-lit": "8a8a8a dadada w c w",
    "on-lit": "ffffff 585858 k k k",
    "flag": "ffaf5f af0000 Y r W",
    "nearby": "afafff 5f5fd7 M b w",
    "on-mark": "121212 ffffff k W k",
    "number-1": "5fafff 005fff B b W",
    "number-2": "87d75f 008700 G g W",
    "number-3": "ff5f5f d70000 R r W",
    "number-4": "d787ff 5f00af M m W",
    "number-5": "ffaf00 875f00 Y y W",
    "number-6": "5fd7d7 008787 C B W",
    "number-7": "ffffff 000000 W k W",
    "number-8": "a8a8a8 585858 w K W",
    "safe": "5fd787 5fd787 G G W",
    "tile-odds": "3a3a3a dadada k W K",
    "heat-1": "87d787 008700 G g W",
    "heat-2": "d7d75f 5f5f00 Y y W",
    "heat-3": "ffaf5f af5f00 M m W",
    "heat-4": "ff5f5f d70000 R r W",
    "caution": "ffaf5f ffaf5f Y Y W",
    "danger": "ff5f5f ff5f5f R R W",
    "on-heat": "121212 121212 k k k",
    # 24
    "card": "eeeeee ffffff W W k",
    "card-edge": "8a8a8a 8a8a8a K K w",
    "card-black": "1c1c1c 1c1c1c k k W",
    "card-red": "d70000 d70000 r r W",
    "card-made": "005faf 005faf b b W",
    "card-picked": "ffd75f ffd787 Y Y k",
    # Snake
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

# Textual's own variables, in terms of the roles above.
BUILT_IN = {
    "foreground": ("text", "footer-description-foreground", "input-cursor-background", "button-foreground"),
    "muted": ("text-muted", "foreground-muted", "scrollbar-hover"),
    "frame": ("border-blurred", "scrollbar", "text-disabled"),
    "background": ("input-cursor-foreground", "scrollbar-corner-color"),
    "surface": (
        *("footer-background", "scrollbar-background"),
        *("scrollbar-background-hover", "scrollbar-background-active"),
    ),
    "panel": ("block-hover-background", "block-cursor-blurred-background", "input-selection-background"),
    "primary": ("footer-key-foreground", "text-primary"),
    "on-primary": ("block-cursor-foreground", "button-color-foreground"),
    "accent": ("text-accent",),
    "success": ("text-success",),
    "warning": ("text-warning",),
    "error": ("text-error",),
}


def theme(dark: bool, depth: Depth) -> Theme:
    column = {"full": 0 if dark else 1, "16": 2 if dark else 3, "none": 4}[depth]
    colors = {}
    for role, columns in ROLES.items():
        value = columns.split()[column]
        color = Color.parse("#" + STANDARD.get(value, value))
        colors[role] = (color.inverse if depth == "none" and not dark else color).hex
    return Theme(
        "dark" if dark else "light",
        dark=dark,
        primary=colors["primary"],
        accent=colors["accent"],
        success=colors["success"],
        warning=colors["warning"],
        error=colors["error"],
        foreground=colors["foreground"],
        background=colors["background"],
        surface=colors["surface"],
        panel=colors["panel"],
        variables=colors | {name: colors[role] for role, names in BUILT_IN.items() for name in names},
    )
