import tomllib

from tests.tui.cli.test_commands import answers, run

SETTINGS = """\
[music]
file = "古筝\\t🎵.mp3"  # mine

[engines."edax.4"]
command = ["edax", "-l", "3"]
protocol = "nboard"
"""


def test_config_show_prints_a_settings_file_that_means_the_same(folders, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    folders.settings.write_text(SETTINGS, "utf-8")
    (in_force,) = answers("config", "show")
    status, shown, _ = run("config", "show")
    assert (status, tomllib.loads(shown)) == (0, in_force)
    folders.settings.write_text(shown)
    assert answers("config", "show") == [in_force]


def test_config_set_makes_a_file_and_later_keeps_its_comments(folders):
    assert run("config", "set", "play.pace", "2")[:2] == (0, "play.pace = 2.0\n")
    assert folders.settings.read_text() == "[play]\npace = 2.0\n"
    folders.settings.write_text("[play]\npace = 2.0  # slow\n")
    run("config", "set", "play.pace", "3")
    assert folders.settings.read_text() == "[play]\npace = 3.0  # slow\n"


def test_config_set_refuses_a_value_that_conflicts_with_another(folders):
    folders.settings.write_text('keys.undo = "f2"\ntictactoe.size = 5\ntictactoe.win = 5\n')
    before = folders.settings.read_text()
    assert run("config", "set", "keys.help", "f2")[::2] == (
        2,
        "stonehall: keys.help was not changed. keys.undo and keys.help cannot both be f2.\n",
    )
    _, _, errors = run("config", "set", "tictactoe.size", "4")
    assert "tictactoe.size was not changed. tictactoe.win: A row of 5 does not fit" in errors
    assert folders.settings.read_text() == before
