"""How a game of Snake ended, for the result card."""

from textual.content import Content

from engines.snake.hindsight import TurningPoint
from engines.snake.losses import Reason
from engines.snake.rules import Snake
from engines.snake.settings import DAILY_GOAL
from tui.locale import tr
from tui.snake.feed import PlanFeed
from tui.snake.losses import last_words
from tui.snake.notes import goal
from tui.snake.own.file import Pilot
from tui.widgets.controls import note
from tui.widgets.result_card import Ending


def ending(
    snake: Snake, feed: PlanFeed | None = None, point: TurningPoint | None = None, *, daily: bool = False
) -> Ending:
    """`feed` is the agent's, if one was steering."""
    forfeit, tone = feed and feed.forfeit, "error"
    if snake.won:
        title, tone, cause = tr("Board filled"), "success", tr("Won in {steps:,} steps.", steps=snake.steps)
    elif forfeit and forfeit.reason is not Reason.STALLED:
        title, cause = tr("The agent failed"), last_words(forfeit)
    elif forfeit:
        title, cause = (
            tr("Stalled"),
            tr("After meal {meal:,} it only went round in circles.", meal=snake.length - 1),
        )
    elif snake.crash is None or snake.loss is None:
        title, cause = tr("Ended"), tr("The game was given up.")
    else:
        title, cause = tr("Crashed"), _blame(point, feed.pilot) if feed and point else last_words(snake.loss)
    if daily and snake.length < DAILY_GOAL:
        cause = "\n".join([cause, goal(snake.length).plain])
    is_players_own = snake.length > 1 and feed is None
    return Ending(title, tone, str(snake.length), tr("length"), cause, may_celebrate=is_players_own)


def _blame(point: TurningPoint, pilot: Pilot) -> str:
    if point.ate_again:
        return tr("Meal {meal:,} trapped it: going for that closed its way back.", meal=point.meals + 1)
    if isinstance(pilot, str):  # ours crash only when their search has found no way on
        return tr("Meal {meal:,} trapped it, and it missed the winding way out.", meal=point.meals)
    if point.meals:
        return tr("After meal {meal:,} it had a way out, and missed it.", meal=point.meals)
    return tr("It had a way out, and missed it.")


def ended(snake: Snake) -> Content:
    """At the end of a replay, which has no result card."""
    end = ending(snake)
    return note(end.headline, end.remark, tone=end.tone)
