"""What a table or the hall tells a player: notices, refusals, and the state of the game's file."""

from typing import assert_never

from core.errors import N_, Reason
from core.game.game import Game
from core.table import notices
from core.table.notices import Notice, Refusal
from core.table.request import Request
from tui.i18n import _
from tui.wording.errors import word_as_clause, word_as_sentence, word_reason
from tui.wording.opponents import word_strategy
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences
from tui.wording.times import word_duration

_REFUSALS = {
    Refusal.TAKEN_OVER: N_("This game was taken over by another terminal, and cannot change here."),
    Refusal.ONLY_WATCHING: N_("You are only watching."),
    Refusal.GAME_OVER: N_("The game is over."),
    Refusal.UNDO_AFTER_THE_END: N_("The game is over, so no move can be undone."),
    Refusal.UNDO_BEFORE_ANY_MOVE: N_("Nothing to undo: no move has been made yet."),
    Refusal.UNDO_BEFORE_OWN_MOVE: N_("Nothing to undo: you have not moved yet."),
    Refusal.UNDO_INTO_BALANCED_START: N_("Nothing to undo: the moves of a balanced start stay."),
    Refusal.SAVE_IN_THE_HALL: N_("The hall keeps this game, so it needs no slot."),
    Refusal.SAVE_AFTER_THE_END: N_("The game is over, so there is nothing to save."),
    Refusal.SAVE_BEFORE_ANY_MOVE: N_("Nothing to save: no move has been made yet."),
    Refusal.RESIGN_NEEDS_A_PERSON: N_("Only a person can resign."),
    Refusal.DRAW_NEEDS_TWO_PEOPLE: N_("Only two people can agree a draw."),
    Refusal.RUN_NEEDS_TWO_COMPUTERS: N_("Only a game between two computers can run by itself."),
    Refusal.ADVICE_IN_THE_HALL: N_(
        "Hints are off in a game between guests. Its review opens once it is over."
    ),
    Refusal.COMPUTER_LACKS_ENGINE: N_(
        "This host runs no engines now, so the computer cannot play. The game is kept as it is."
    ),
    Refusal.COACH_IS_CHECKING: N_("The coach is looking at your last move."),
    Refusal.COACH_HAS_ASKED: N_("First take your last move back, or choose to play on."),
}
_DECLINED = {
    Request.UNDO: N_("Your request for an undo was declined."),
    Request.DRAW: N_("Your request for a draw was declined."),
    Request.REMATCH: N_("Your request for a rematch was declined."),
}


def word_notice(notice: Notice, game: Game | None = None) -> StatusMessage:
    """Return a notice, or the result of a function of `core.table.refusals`, ready to be shown."""
    return StatusMessage(_text_of(notice, game), _tone_of(notice))


def word_taken_over() -> str:
    """Return the sentence for `TableState.taken_over`."""
    return _(_REFUSALS[Refusal.TAKEN_OVER])


def word_unsaved(reason: Reason) -> str:
    """Return the sentences for `TableState.unsaved` and `RemoteGameStatus.unsaved`."""
    text = _("Cannot save: {reason}. Play goes on, and saving resumes when it can.")
    return text.format(reason=word_as_clause(reason))


def word_compiling() -> str:
    """Return the sentences for the time in which an engine is being compiled."""
    return _("Compiling the engine for this machine. It takes some seconds, once.")


def word_request(request: Request, asker: str | None) -> str:
    """Return who asks for what, without a full stop. `asker` is None for the user."""
    if asker is None:
        own = {
            Request.UNDO: _("You ask for an undo"),
            Request.DRAW: _("You ask for a draw"),
            Request.REMATCH: _("You ask for a rematch"),
        }
        return own[request]
    others = {
        Request.UNDO: _("{name} asks for an undo"),
        Request.DRAW: _("{name} asks for a draw"),
        Request.REMATCH: _("{name} asks for a rematch"),
    }
    return others[request].format(name=asker)


def _tone_of(notice: Notice) -> Tone:
    match notice:
        case (
            Refusal()
            | notices.Refused()
            | notices.NotYourTurn()
            | notices.StillThinking()
            | notices.NoEngineToAsk()
        ):
            return Tone.REFUSAL
        case notices.SavedToSlot() | notices.SavingResumed() | notices.Renamed():
            return Tone.SUCCESS
        case (
            notices.SlotNotSaved()
            | notices.EngineNotInSettings()
            | notices.ComputerFailed()
            | notices.AdviceFailed()
            | notices.CoachFailed()
            | notices.HostSays()
        ):
            return Tone.PROBLEM
    return Tone.PLAIN


def _text_of(notice: Notice, game: Game | None) -> str:
    match notice:
        case Refusal():
            return _(_REFUSALS[notice])
        case notices.Refused(reason):
            return word_as_sentence(reason, game)
        case notices.NotYourTurn(player):
            return _("It is {player}'s turn.").format(player=word_strategy(player))
        case notices.StillThinking(player):
            return _("{player} is thinking.").format(player=word_strategy(player))
        case notices.NoEngineToAsk(title):
            return _("{game} has no engine to ask.").format(game=_(title))
        case notices.SavedToSlot(number, set_aside):
            saved = _("Saved to slot {number}.").format(number=number)
            if set_aside is None:
                return saved
            kept = _("The unreadable file that it held is kept as {path}.").format(path=set_aside)
            return join_sentences(saved, kept)
        case notices.SlotNotSaved(reason):
            return word_reason(reason)
        case notices.SavingResumed():
            return _("Saving works again: the game is on disk.")
        case notices.EngineNotInSettings(name):
            return _(
                "The settings have no [engines.{name}]. The game is safe: add it, then ask again."
            ).format(name=name)
        case notices.ComputerFailed(player, reason, will_retry):
            if will_retry:
                text = _("{player} failed to move: {reason}. It was started again.")
            else:
                text = _("{player} failed to move: {reason}. The game is safe.")
            return text.format(player=word_strategy(player), reason=word_as_clause(reason, game))
        case notices.AdviceFailed(reason):
            text = _("The engine failed: {reason}. The game is safe.")
            return text.format(reason=word_as_clause(reason, game))
        case notices.CoachFailed(reason):
            text = _("The coach cannot check your move, but the game goes on.")
            return join_sentences(text, word_as_sentence(reason, game))
        case notices.RequestDeclined(request):
            return _(_DECLINED[request])
        case notices.Renamed(name):
            return _("You are now called {name}.").format(name=name)
        case notices.ChallengeAccepted(name):
            return _("{name} has accepted your challenge to a slow game.").format(name=name)
        case notices.ChallengeDeclined(name):
            return _("{name} has declined your challenge.").format(name=name)
        case notices.HostSays(text):
            return _("The host says: {text}").format(text=text)
        case notices.EngineTimeLimited(seconds):
            text = _("This host gives an engine {seconds} s at a time.")
            return text.format(seconds=f"{seconds:g}")
        case notices.WaitingForEngine(engines):
            text = _("Waiting for an engine: this host runs {count} at a time.")
            return text.format(count=engines)
        case notices.IdleWarning(seconds_left):
            text = _("Press a key, or this visit ends in {duration}.")
            return text.format(duration=word_duration(seconds_left))
        case notices.WindowCropped(columns, rows):
            text = _("This host uses at most {columns}x{rows} of a window.")
            return text.format(columns=columns, rows=rows)
        case _:
            assert_never(notice)
