import pytest

from indexer.errors import InputError
from linker.results import result_file, result_folder


def write(out, text, names=("a.csv", "b.csv"), fail=False, command="link"):
    with result_folder(out, command) as folder:
        for name in names:
            (folder / name).write_text(text)
        if fail:
            raise KeyboardInterrupt


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != ".namelink.json"}


def test_rerun_replaces_its_own_files_and_leaves_others(tmp_path):
    write(tmp_path, "first")
    (tmp_path / "notes.txt").write_text("mine")
    write(tmp_path, "second")
    assert contents(tmp_path) == {"a.csv": "second", "b.csv": "second", "notes.txt": "mine"}


def test_interrupted_run_leaves_the_last_result_or_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", "first", fail=True)
    assert not list(tmp_path.iterdir())
    write(tmp_path / "out", "first")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", "second", fail=True)
    assert contents(tmp_path / "out") == {"a.csv": "first", "b.csv": "first"}


def test_nothing_is_written_if_one_file_is_a_strangers(tmp_path):
    (tmp_path / "b.csv").write_text("mine")
    with pytest.raises(InputError, match=r"b\.csv"):
        write(tmp_path, "first")
    assert contents(tmp_path) == {"b.csv": "mine"}


def test_another_commands_result_is_not_replaced(tmp_path):
    write(tmp_path, "people")
    with pytest.raises(InputError, match="namelink link"):
        write(tmp_path, "pages", command="cluster")
    write(tmp_path, "pages", names=["c.csv"], command="cluster")
    assert contents(tmp_path) == {"a.csv": "people", "b.csv": "people", "c.csv": "pages"}


def test_table_that_the_user_edited_is_not_overwritten(tmp_path):
    write(tmp_path, "first")
    (tmp_path / "a.csv").write_text("an hour of review")
    with pytest.warns(match="a-edited-1.csv"):
        write(tmp_path, "second")
    assert sorted(contents(tmp_path).values()) == ["an hour of review", "second", "second"]


def test_file_with_another_header_is_not_replaced(tmp_path):
    (tmp_path / "out.csv").write_text("mine\n1\n")
    with pytest.raises(InputError, match="move it"), result_file(tmp_path / "out.csv") as path:
        path.write_text("ours\n2\n")
    assert contents(tmp_path) == {"out.csv": "mine\n1\n"}
