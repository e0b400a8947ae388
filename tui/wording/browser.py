"""What is said in a browser in place of a sentence that speaks of a terminal, a key or a mouse.

Each key is a text as the screens pass it to `_`. Its stand-in may leave placeholders out, and an
empty one says nothing.
"""

from tui.i18n import N_

IN_A_BROWSER = {
    "Leave; ^c does too": N_("Leave Stonehall"),
    "Enlarge it, or quit with ^c: nothing is lost. --plain fits any window.": N_(
        "Enlarge it, or zoom out. Nothing is lost."
    ),
    "Whether the terminal rings at your turn against a guest, and at a challenge.": N_(
        "Whether a tone sounds at your turn against a guest, and at a challenge."
    ),
    "Open in another terminal. Yes takes it over, and No clears it there too.": N_(
        "Open in another window. Yes takes it over, and No clears it there too."
    ),
    "A study is open in another terminal": N_("A study is open in another window"),
    "This game was taken over by another terminal, and cannot change here.": N_(
        "This game was taken over by another window, and cannot change here."
    ),
    "That game was finished, saved or cleared in another terminal.": N_(
        "That game was finished, saved or cleared in another window."
    ),
    "That game was deleted or moved in another terminal.": N_(
        "That game was deleted or moved in another window."
    ),
    "That study was deleted or moved in another terminal.": N_(
        "That study was deleted or moved in another window."
    ),
    "another terminal or program is holding the file": N_(
        "another window or program is holding the file"
    ),
}

_TAP_A_MOVE = N_("Tap a point to play there.")
_TAP_A_CHOICE = N_("Tap your choice.")
_TAP_A_GAME = N_("Tap a game to choose it.")
_TAP_TO_CHANGE = N_("Tap a value to change it.")
_EMPTY_LIBRARY = N_(
    "Every game that you finish is kept here.\n\nTo study somebody else's, paste its moves or a "
    "position, or import a file or a zip."
)

ON_A_TOUCH_SCREEN = IN_A_BROWSER | {
    # A game.
    "Click a move, type it ({example}), or use the arrows.": _TAP_A_MOVE,
    "Click a button, or choose one with the arrows and Enter.": _TAP_A_CHOICE,
    "Click there again to play it.": N_("Tap again to play it."),
    "To play a move, click it, or type its name: {example}.": N_(
        "To play a move, tap it. On small points, the first tap aims and the second plays. "
        "Swipe down to look back."
    ),
    "PgDn goes forward; Esc returns.": N_("Swipe up to go forward."),
    "{move} was not played, since you are looking back. Esc returns to the game.": N_(
        "{move} was not played, since you are looking back."
    ),
    "Press any key.": N_("Tap to go on."),
    "Enter asks it again.": "",
    "Running. Any key pauses.": N_("Running. Tap the board to pause."),
    "Any key plays the next move.": N_("Tap the board for the next move."),
    # Choosing a game.
    "← → choose a game, and ↑ ↓ go to its players and clock.": "",
    "New to this game? Learn ({key}) has lessons and puzzles.": N_(
        "New to this game? Learn has lessons and puzzles."
    ),
    "← → change it, and Space lists the choices.": _TAP_TO_CHANGE,
    "Enter lists these games.": "",
    "Enter shows or hides the options that are rarely changed.": "",
    "↑ ↓ choose a game.": _TAP_A_GAME,
    "↑ ↓ choose a game. Enter gives the marked answer.": _TAP_A_GAME,
    "Enter gives the marked answer; ← → mark another.": "",
    "↑ ↓ choose a game, ← → sort, and Space reverses. Tab goes to the filters.": N_(
        "Tap a game to choose it, and again to open it."
    ),
    "Type to search. ↑ ↓ choose, and Enter goes on.": N_("Type to search, and tap your choice."),
    # The library.
    "Every game that you finish is kept here.\n\nTo study somebody else's, paste its moves or a "
    "position, or import ({key}) a file or a zip.": _EMPTY_LIBRARY,
    "Every game that you finish is kept here.\n\nTo study somebody else's, paste its moves or a "
    "position, or import ({key}) a file, a folder or a zip, such as WTHOR or RIF's "
    "base.": _EMPTY_LIBRARY,
    # Lessons and puzzles.
    "↑ ↓ choose, Enter begins, and ← → change the game.": "",
    "Enter begins this lesson, or goes on with it.": "",
    "Click a move, type it, or use the arrows and Enter.": _TAP_A_MOVE,
    "Click your choice, or choose it with the arrows and Enter.": _TAP_A_CHOICE,
    "The text goes on: PgDn or the wheel shows the rest.": N_(
        "The text goes on: swipe it up for the rest."
    ),
    "Enter takes the move back. ← → step through the line.": N_("← → step through the line."),
    "Enter goes on. ← → step through the line.": N_("← → step through the line."),
    "Esc leads back to the exercise.": N_("Back leads to the exercise."),
    # A study.
    "← → step, ↑ ↓ go to the other variations. Click or type a move to add it.": N_(
        "← → step. Tap a point to add a move."
    ),
    "← → step. '{back}' and '{on}' go to the mistakes. Click or type a move to try it.": N_(
        "← → step. Tap a point to try a move."
    ),
    "← → step. '{on}' goes to your first mistake, and then to each later mark.": N_(
        "← → step. Tap a point to try a move."
    ),
    "Click a line, or use '{key}', to see it on the board. The menu has more.": N_(
        "Tap a line to see it on the board. The menu has more."
    ),
    "← → step. ↑ ↓ and Enter, or a click, play a move or open a game. "
    "'{limit}' limits the games, and '{close}' closes the explorer.": N_(
        "Tap a move to play it, or a game to open it."
    ),
    "{tool}: click a point, type it, or use the arrows and Enter. Esc ends the marking.": N_(
        "{tool}: tap a point."
    ),
    "Click or type a point. Tab chooses what is placed. Or paste a position.": N_(
        "Choose what is placed, and tap a point."
    ),
    # A hall.
    "None yet. Offer a game ({key}).": N_("None yet."),
    "You are typing in the chat. Esc returns to the board.": N_("You are typing in the chat."),
    "Enter sends, Esc leaves": N_("Enter sends"),
    "You are asked for a rematch. Esc leads back to the board.": N_(
        "You are asked for a rematch. Back leads to the board."
    ),
}
