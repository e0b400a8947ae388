"""The screens. Each shows state and turns input into calls; none knows a particular game."""
