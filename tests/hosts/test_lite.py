"""JupyterLite's store, on an ordinary disk. tests/browser has the real thing."""

import pytest

from president_widget.hosts.notebook.lite import WholeFile
from president_widget.storage.changes import put
from president_widget.storage.sqlite import Database


def stored(store, key):
    return store.read(lambda entries: entries.get(key, ""))


def test_it_shares_its_file_with_sqlite_and_with_another_tab(tmp_path):
    path = tmp_path / "new" / "table.sqlite3"
    ours, theirs = WholeFile(path), WholeFile(path)
    assert stored(ours, "a") == ""
    ours.write(put("a", "long" * 5_000))
    Database(path).write(put("b", "by SQLite"))
    theirs.write(put("a", "short"))
    for store in ours, theirs, Database(path):
        assert (stored(store, "a"), stored(store, "b")) == ("short", "by SQLite")


def test_a_damaged_file_is_left_as_it_is(tmp_path):
    path = tmp_path / "table.sqlite3"
    path.write_bytes(b"Not a database")
    with pytest.warns(UserWarning, match="not being saved"):
        WholeFile(path).write(put("a", "b"))
    assert path.read_bytes() == b"Not a database"
