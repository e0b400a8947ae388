"""Going back to the place that a browser's address names, as the app starts."""

from contextlib import suppress
from typing import TYPE_CHECKING

from core.coach.theme import Theme
from core.errors import StonehallError
from core.rules.games import GAMES
from core.storage.autosave import finished_folder
from core.storage.save import read_save
from tui.places import GAME, LEARN_KINDS, LIBRARY, game_place, lesson_place, theme_place

if TYPE_CHECKING:
    from core.learn.service import LearnService
    from core.learn.training import Training
    from tui.app import StonehallApp


def go_to(app: "StonehallApp", place: str) -> bool:
    """Open a place that needs no hall, and return whether there is such a place."""
    kind, _, rest = place.partition("-")
    game = rest.partition("-")[0]
    with suppress(StonehallError):
        if kind == GAME:
            return _resume(app, place) or _show_finished(app, place)
        if place == LIBRARY:
            app.to_library()
            return True
        if kind in LEARN_KINDS and game in GAMES:
            training = _training_at(app.learn_service, kind, game, place)
            if training:
                app.open_training(training)
            else:
                app.to_learn(game)
            return True
    return False


def _resume(app: "StonehallApp", place: str) -> bool:
    """Resume an unfinished game. If the restore screen has a warning about it, that asks first."""
    games = app.user_data.unfinished_games.listing().games
    wanted = next((game for game in games if game_place(game.save.game) == place), None)
    if not wanted:
        return False
    if wanted.open_elsewhere or wanted.recovered:
        app.offer_to_resume(sorted(games, key=lambda game: game is not wanted), None)
    else:
        app.resume(wanted)
    return True


def _show_finished(app: "StonehallApp", place: str) -> bool:
    """Show the last game that has ended, if it is the one that the place names."""
    try:
        files = finished_folder(app.user_data.folders).glob("*.json")
        latest = max(files, key=lambda file: file.stat().st_mtime, default=None)
        save = read_save(latest) if latest else None
    except OSError:
        return False
    if not save or game_place(save.game) != place:
        return False
    if any(player.remote for player in save.game.setup.players):  # Its table is the hall's.
        return False
    app.open_game(save)
    return True


def _training_at(service: "LearnService", kind: str, game: str, place: str) -> "Training | None":
    """Return the training that a place names, if there is one. Raises `StonehallError`."""
    if kind == "lesson":
        ids = (lesson.id for lesson in service.overview(game).lessons)
        id = next((id for id in ids if lesson_place(game, id) == place), None)
        return service.lesson(game, id) if id else None
    if kind == "theme":
        theme = next((theme for theme in Theme if theme_place(game, theme) == place), None)
        return service.by_theme(game, theme) if theme else None
    starts = {
        "rated": service.rated,
        "daily": service.daily,
        "streak": service.streak,
        "due": service.due,
    }
    return starts[kind](game) if kind in starts else None
