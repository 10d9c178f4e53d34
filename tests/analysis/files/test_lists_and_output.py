import pytest

import analysis
from analysis.files.cards.tables import shipped_cards
from analysis.files.lists.opening import open_lists, parse_list
from analysis.files.output import whole_file
from simcore.registry import find_game

GAME = find_game("bionicle")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_list_is_read_as_people_save_it(tmp_path, encoding, newline):
    lines = ["# Рой", "", "3 Танок  # three", " 2x\tGahlok ", "Lehvak x4", "BOH-4 Nuhvok"]
    (tmp_path / "swarm.txt").write_bytes(newline.join(lines).encode(encoding))
    parsed = parse_list(GAME, *open_lists(GAME, [tmp_path / "swarm.txt"]), shipped_cards(GAME))
    entries = [(entry.copies, entry.text, entry.place[-1]) for entry in parsed.entries]
    assert entries == [(3, "Танок", "3"), (2, "Gahlok", "4"), (4, "Lehvak", "5"), (1, "BOH-4 Nuhvok", "6")]
    assert (parsed.name, parsed.about) == ("swarm", "Рой")


def test_writing_the_shipped_lists_spares_an_edited_one(tmp_path):
    analysis.lists("bionicle", out=tmp_path)
    (tmp_path / "toa-strike.txt").write_text("mine")
    with pytest.raises(analysis.InputError, match=r"toa-strike\.txt: differs"):
        analysis.lists("bionicle", out=tmp_path)
    assert (tmp_path / "toa-strike.txt").read_text() == "mine"


def test_out_never_overwrites_an_input(tmp_path):
    (tmp_path / "cards.csv").write_text("name,life\nTahu,9")
    with pytest.raises(analysis.InputError, match="is also an input"):
        analysis.play("bionicle", cards=tmp_path / "cards.csv", out=tmp_path / "cards.csv")
    assert (tmp_path / "cards.csv").read_text() == "name,life\nTahu,9"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "rows.csv").write_text("old")
    with pytest.raises(analysis.InputError, match="No space left"), whole_file(tmp_path / "rows.csv") as temporary:
        temporary.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("rows.csv", "old")]
