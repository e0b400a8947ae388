"""The hall as a guest's process has it: what it sends, and what it keeps of what comes."""
