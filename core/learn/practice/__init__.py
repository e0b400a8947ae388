"""Opening practice: the lines of a study or of a named opening, for one colour."""
