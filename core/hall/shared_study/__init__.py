"""Study boards that the hall holds, which their presenters change and others watch."""
