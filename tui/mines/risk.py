"""A chance of a mine, in figures. The board draws these, so this module loads no solver."""


def percent(risk: float) -> str:
    """For a sentence. Never 0% or 100% unless that is certain."""
    if 0 < risk < 0.01:
        return "<1%"
    return ">99%" if 0.99 < risk < 1 else f"{risk:.0%}"


def unproven_percent(risk: float, decimals: int = 0) -> str:
    """For an unproven cell, with no room for a sign: the nearest figure short of certain."""
    least = 0.01 / 10**decimals
    return f"{min(max(risk, least), 1 - least):.{decimals}%}"
