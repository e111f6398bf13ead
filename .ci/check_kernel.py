"""Play at a table in a real kernel, by the messages that a notebook's page would send."""

from importlib.metadata import version

from jupyter_client.manager import run_kernel

VIEW = "application/vnd.jupyter.widget-view+json"
CELL = """
from president_widget import Game, Table
table = Table(Game.from_hands(["3 4 A", "5 6", "7 8"], turn=0), seats="lowest")
table
"""


def caused_by(client, message_id):
    """The contents of the kernel's messages, until it is idle again."""
    contents = []
    while True:
        message = client.get_iopub_msg(timeout=120)
        content = message["content"]
        assert message["msg_type"] not in ("error", "stream"), content
        if message["parent_header"].get("msg_id") == message_id:
            if content.get("execution_state") == "idle":
                return [each for each in contents if "data" in each]
            contents.append(content)


def check(client):
    *opened, shown, still = caused_by(client, client.execute(CELL))
    assert "image/svg+xml" in shown["data"] and "president-still" in still["data"]["text/html"]
    comm = shown["data"][VIEW]["model_id"]
    state = next(each["data"]["state"] for each in opened if each["comm_id"] == comm)
    assert "President table" in state["_bundle"]

    intent = {"id": "x", "revision": state["state"]["revision"], "type": "play", "cards": ["3"]}
    data = {"method": "custom", "content": intent}
    click = client.session.msg("comm_msg", {"comm_id": comm, "data": data})
    client.shell_channel.send(click)
    update, reply = (each["data"] for each in caused_by(client, click["header"]["msg_id"]))
    assert update["state"]["state"]["at"] == 3
    assert reply["content"] == {"id": "x", "status": "ok"}

    [update] = caused_by(client, client.execute("table.reveal = True"))
    assert update["data"]["state"]["state"]["reveal"]

    *_, closed = caused_by(client, client.execute("table.close(); table"))
    assert closed["data"] == {"text/plain": "<President table: closed>"}


with run_kernel() as client:
    check(client)
del client

print(f"A table works in a kernel with ipywidgets {version('ipywidgets')}.")
