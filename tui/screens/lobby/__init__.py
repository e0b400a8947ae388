"""The lobby, which only the hall's guests have."""
