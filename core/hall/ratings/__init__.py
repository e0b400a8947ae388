"""The results of the club's games, and the Glicko-2 ratings that follow from them."""
