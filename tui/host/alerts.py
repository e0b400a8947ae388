"""What tells a guest who is looking elsewhere that they are waited for."""

from core.hall.client.client import HallClient
from tui.i18n import _, ngettext
from tui.wording.text import join_list


def window_title(hall: HallClient) -> str:
    """Return the app's name, after whatever waits for the guest."""
    games, challenges = len(hall.games_to_move_in), len(hall.challenges_received)
    waiting = []
    if games:
        waiting.append(
            ngettext("Your move", "Your move in {count} games", games).format(count=games)
        )
    if challenges:
        text = ngettext("{count} challenge", "{count} challenges", challenges)
        waiting.append(text.format(count=challenges))
    return f"{join_list(waiting)} - Stonehall" if waiting else "Stonehall"


def arrival_news(hall: HallClient) -> list[str]:
    """Return a sentence on what the lobby has for a guest who has just come in, if anything."""
    games = sum(game.listing.terms.conditions.is_slow for game in hall.games_to_move_in)
    challenges, ended = len(hall.challenges_received), len(hall.news)
    parts = {
        ngettext("{count} game with your move", "{count} games with your move", games): games,
        ngettext("{count} challenge", "{count} challenges", challenges): challenges,
        ngettext("{count} new result", "{count} new results", ended): ended,
    }
    news = join_list(text.format(count=count) for text, count in parts.items() if count)
    return [_("In the lobby: {news}.").format(news=news)] if news else []
