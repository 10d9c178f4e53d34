import pytest


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves a text in the working folder. A ` / ` in it ends a line."""
    monkeypatch.chdir(tmp_path)

    def save(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.replace(" / ", "\n").encode(encoding))
        return name

    return save
