"""What the library's screen and its plain mode share."""
