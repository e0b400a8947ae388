"""The club's finished games, as a collection for every guest's library and explorer."""
