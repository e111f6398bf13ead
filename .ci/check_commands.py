"""Run a tournament and a room with the installed `president` command, in two of the relatives."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

PRESIDENT = Path(sys.executable).with_name("president")

Path("class").mkdir()
Path("class/ada.py").write_text("def bot(view):\n    return view.legal_moves[0]\n")
terms = ["--rules", "tien-len", "--deals", "2", "--seconds", "30"]
subprocess.run([PRESIDENT, "check", "class/ada.py", *terms], check=True)
subprocess.run([PRESIDENT, "tournament", "class", "--yardsticks", "expert", *terms], check=True)
with Path("results/ranking.csv").open(encoding="utf-8-sig") as file:
    assert {row["name"]: row["faults"] for row in csv.DictReader(file)} == {
        "ada": "0",
        "expert": "0",
    }
assert "Head to head" in Path("results/results.html").read_text(encoding="utf-8")

command = [PRESIDENT, "serve", "daifugo", "--pace", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        line = next(line for line in server.stdout if line.startswith("Host:"))
        address, token = line.split()[1].split("#")
        assert b"President table" in build_opener(ProxyHandler({})).open(address).read()
        with connect(address.replace("http", "ws"), proxy=None) as host:
            host.send(json.dumps({"type": "hello", "token": token}))
            host.send(json.dumps({"type": "start"}))
            while not json.loads(host.recv(60)).get("state", {}).get("result"):
                pass
    finally:
        server.terminate()
assert server.returncode == 0

print("A tournament and a room work.")
