"""Nobody else gets in, and the browser reaches nothing outside the folder."""

import json
import re
import signal
import socket
import subprocess
import time

import httpx
import pytest

from tests.support import COMMAND


def ended(app, started):
    """The job that a request began, once it has ended. A request that was refused is a job that failed."""
    if started.is_error:
        return {"state": "failed", **started.json()}
    while (job := app.call("GET", f"jobs/{started.json()['job']}").json())["state"] == "running":
        time.sleep(0.02)
    return job


def test_the_token_the_host_and_the_origin_are_each_needed(app):
    root, token = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/([\w-]{30,})/", app.address).groups()
    with httpx.Client(trust_env=False) as client:
        assert (
            client.get(app.address).status_code == client.get(app.address, headers={"Origin": root}).status_code == 200
        )
        for path in ("", "main.js", "api/games", f"{token[:-1]}/api/games", "%C3%A9/", "docs"):
            assert client.get(f"{root}/{path}").status_code == 403
        for headers in ({"Host": "example.invalid"}, {"Origin": "http://example.invalid"}, {"Origin": "null"}):
            assert (
                app.call("PUT", "games/pig/rule", json={"name": "target", "value": "5"}, headers=headers).status_code
                == 403
            )
        assert client.get(f"{app.address}%2e%2e/guard.py").status_code == 404
    assert not app.folder.exists()


def test_the_browser_can_run_no_python_and_read_nothing_outside_the_folder(app, tmp_path):
    (folder := app.folder / "bionicle").mkdir(parents=True)
    (folder / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (outside := tmp_path / "secret.txt").write_text("The secret is Tahu")
    (folder / "link.txt").symlink_to(outside)
    (folder / "log.csv").write_text("Spirit,Makuta,winner\n../../secret.txt,brotherhood,Spirit")
    forms = [
        ("play", {"policy": ["bot.py:bot"]}),
        ("play", {"policy": ["search:2:bot.py"]}),
        ("compare", {"variant": ["policy=bot.py"]}),
        *(("check", {"lists": [each]}) for each in (str(outside), "../../secret.txt", "link.txt", "..", "~", "-")),
        ("compare", {"variant": [f"list={outside}"]}),
        ("optimize", {"owned": str(outside)}),
        ("cards", {"cards": [str(outside)]}),
        ("playtests", {"log": "log.csv"}),
        *(("cards", {name: str(tmp_path / "ran")}) for name in ("out", "game")),
        ("play", {"scheduler": "local"}),
    ]
    answers = [ended(app, app.call("POST", f"games/bionicle/studies/{name}", json=values)) for name, values in forms]
    answers.append(ended(app, app.call("POST", "games/bionicle/play", json={"side": 0, "opponent": "bot.py"})))
    assert [each["state"] for each in answers] == ["failed"] * len(answers)
    refused = [
        app.call("GET", "games/bionicle/list", params={"argument": "../../secret.txt"}),
        app.call("POST", "games/bionicle/list", json={"name": "../ran", "text": ""}),
        app.call("POST", "games/bionicle/versions", json={"name": "../../../ran"}),
        app.call("PUT", "games/bionicle/list/text", json={"argument": "bot.py", "text": "", "seen": ""}),
        app.call("PUT", "games/bionicle/cards", params={"name": "x.py"}, content=b"1"),
        app.call("GET", "games/bot.py"),
    ]
    assert [each.status_code for each in refused] == [422] * len(refused)
    told = json.dumps([*answers, *(each.json() for each in refused), app.call("GET", "games/bionicle").json()])
    assert "The secret" not in told and "fault in evenmatch" not in told and not list(tmp_path.glob("**/ran*"))


def test_an_upload_has_the_readers_limits(app):
    assert app.call("PUT", "games/bionicle/cards?name=a.csv", content=iter([b"name,life"])).status_code == 411
    with socket.create_connection(("127.0.0.1", port := httpx.URL(app.address).port)) as connection:
        path = f"{httpx.URL(app.address).path}api/games/bionicle/cards?name=a.csv"
        connection.sendall(f"PUT {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {2**30}\r\n\r\n".encode())
        assert b" 413 " in connection.recv(100)
    rows = app.call("PUT", "games/pig/log?name=a.csv", content=b"winner\n" + b"first\n" * 5001)
    assert "a.csv: has 5,001 games" in rows.json()["problems"][0] and not (app.folder / "pig/playtests.csv").exists()


def test_neither_the_other_hand_nor_the_seed_reaches_the_browser(app, monkeypatch):
    monkeypatch.setattr("analysis.web.sittings.secrets.randbits", lambda _: 987654321)
    state = ended(app, app.call("POST", "games/bakugan/play", json={"side": 0, "opponent": "default"}))["outcome"]
    told = json.dumps(state)
    aquos = [
        row["cells"]["name"]
        for row in app.call("GET", "games/bakugan/cards").json()["rows"]
        if (row["cells"]["faction"], row["cells"]["type"]) == ("Aquos", "Action")
    ]
    assert (
        "aquos-flow draws a card" in told and "987654321" not in told and not [each for each in aquos if each in told]
    )
    move = {"number": state["number"], "step": 0, "index": 0}
    assert [app.call("POST", "games/bakugan/play/move", json=move).status_code for _ in range(2)] == [200, 409]


def test_a_list_that_was_changed_elsewhere_is_not_overwritten(app):
    made = app.call("POST", "games/bionicle/list", json={"name": "mine", "text": "Tahu"}).json()
    (file := app.folder / "bionicle/mine.txt").write_text("Gali")
    stale = app.call(
        "PUT", "games/bionicle/list/text", json={"argument": "mine.txt", "text": "Lewa", "seen": made["digest"]}
    )
    again = app.call("POST", "games/bionicle/list", json={"name": "MINE", "text": "Lewa"})
    assert (stale.status_code, again.status_code, file.read_text()) == (409, 409, "Gali")


@pytest.mark.slow
def test_the_command_prints_its_address_and_a_killed_server_has_lost_nothing(tmp_path):
    values = []
    for stop in (signal.SIGKILL, signal.SIGINT):
        with subprocess.Popen(
            [*COMMAND, "app", "--no-browser", "--folder", tmp_path], stdout=subprocess.PIPE, text=True
        ) as app:
            game = f"{app.stdout.readline().split()[-1]}api/games/pig"
            values.append(httpx.get(game, trust_env=False, timeout=60).json()["rules"][0]["value"])
            httpx.put(f"{game}/rule", json={"name": "target", "value": "7"}, trust_env=False)
            app.send_signal(stop)
    assert values == ["100", "7"] and app.returncode == 130
