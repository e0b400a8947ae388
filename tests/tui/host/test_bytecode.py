from tui.host.bytecode import compile_ahead


def test_a_package_installed_without_bytecode_gets_it_and_is_not_run(tmp_path, monkeypatch):
    screens = tmp_path / "uncompiled" / "screens"
    screens.mkdir(parents=True)
    (screens.parent / "__init__.py").write_text("raise SystemExit")
    (screens / "board.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    compile_ahead(["no_such_package", "uncompiled"])
    compiled = {path.name.partition(".")[0] for path in tmp_path.rglob("*.pyc")}
    assert compiled == {"__init__", "board"}
