"""Why a move is worse than another, in the terms that a club player would use."""
