"""Training the networks for five in a row."""
