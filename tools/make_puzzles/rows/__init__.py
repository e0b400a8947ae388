"""Makes the puzzles of Gomoku and Renju. Python searches prove them, and the engine sifts them."""
