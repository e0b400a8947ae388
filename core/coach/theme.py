"""The ideas that lessons teach, puzzles practise and the coach names."""

from enum import Enum


class Theme(Enum):
    """A value is the word that JSON, lesson files and stored progress use."""

    RULES = "rules"

    # Reversi
    CORNERS = "corners"
    X_AND_C_SQUARES = "x-and-c-squares"
    STABILITY = "stability"
    FEW_DISCS = "few-discs"
    MOBILITY = "mobility"
    QUIET_MOVES = "quiet-moves"
    EDGES = "edges"
    TEMPO = "tempo"
    PARITY = "parity"
    COUNTING = "counting"

    # Gomoku and Renju
    FOURS_AND_THREES = "fours-and-threes"
    BLOCKING = "blocking"
    FOUR_THREE = "four-three"
    DOUBLE_THREATS = "double-threats"
    WIN_BY_FOURS = "win-by-fours"
    WIN_BY_THREATS = "win-by-threats"
    FOULS = "fouls"
    FOUL_TRAPS = "foul-traps"
    OPENINGS = "openings"

    # Tic-tac-toe
    FORKS = "forks"
    NEVER_LOSING = "never-losing"
