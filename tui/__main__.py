"""`python -m tui`, which is the command `stonehall`."""

from tui.cli import main

if __name__ == "__main__":
    main()
