"""The running app, seen from outside: its API, its sockets and its exit."""

import ipaddress
import signal
import sys

import httpx
import psutil
import pytest
from gradio_client import handle_file
from gradio_client.exceptions import AppError
from pictures import drawing
from PIL import Image

from benchmarks.serving import Server
from classroom import cli
from models import paths, store
from models.neural.card import Card


def predict(server, demo, value):
    client = server.client(demo)
    try:
        return client.predict(value, api_name="/predict")
    finally:
        client.close()


def saved(image, folder):
    image.save(folder / "digit.png")
    return handle_file(folder / "digit.png")


def test_digits_api(server, tmp_path):
    assert predict(server, "digits", saved(drawing(4), tmp_path))["label"] == "4"
    assert not predict(server, "digits", saved(Image.new("L", (50, 50)), tmp_path))
    with pytest.raises(AppError, match="not a picture"):
        predict(server, "digits", handle_file(__file__))


def test_imagenet_api(server):
    answer = predict(server, "imagenet", handle_file(paths.ASSETS / "photos" / "coffee.jpg"))
    assert (answer["label"], len(answer["confidences"])) == ("espresso", 5)


def test_sentiment_api(server):
    assert predict(server, "sentiment", "雞排又香又脆，大推")["label"] == "positive"
    with pytest.raises(AppError, match="only reads Chinese"):
        predict(server, "sentiment", "tasty")


def test_it_listens_on_one_port_of_this_computer_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [socket.laddr for socket in sockets if socket.status == psutil.CONN_LISTEN]
    assert {address.port for address in listening} == {server.port}
    assert all(ipaddress.ip_address(address.ip).is_loopback for address in listening)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory map")
def test_serving_loads_neither_tensorflow_nor_pytorch(server, tmp_path):
    predict(server, "digits", saved(drawing(4), tmp_path))
    predict(server, "sentiment", "好吃")
    libraries = " ".join(area.path for area in psutil.Process(server.process.pid).memory_maps())
    assert "openvino" in libraries
    assert "libtensorflow" not in libraries and "libtorch" not in libraries


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_during_a_conversion_leaves_nothing_behind(tmp_path):
    (tmp_path / "tmp").mkdir()
    with Server(AI_LAB_HOME=str(tmp_path / "home"), TMPDIR=str(tmp_path / "tmp")) as server:
        client = server.client("pipelines")
        job = client.submit("ner", "Ada lives in London.", "", 0, "de", api_name="/run")
        assert "bert-base-NER" in next(job)
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGINT)
        server.process.wait(10)
        client.close()
    _, alive = psutil.wait_procs(children, timeout=5)
    assert children
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list((tmp_path / "tmp").glob("ai-lab-*")) == []


def test_the_wheel_works_outside_the_checkout(installed, tmp_path):
    with Server([installed.script], tmp_path, PYTHONPATH=str(installed.site)) as server:
        assert predict(server, "digits", saved(drawing(8), tmp_path))["label"] == "8"
        assert httpx.get(f"{server.url}/demos/sentiment/?lang=zh-TW").is_success
        test_it_listens_on_one_port_of_this_computer_only(server)


@pytest.mark.parametrize(
    ("arguments", "address", "port"),
    [
        ([], None, None),
        (["--server.port", "8600"], None, 8600),
        (["--classroom"], "0.0.0.0", 8501),
        (["--server.port=80", "--classroom"], "0.0.0.0", 80),
    ],
)
def test_flags_reach_streamlit(monkeypatch, capsys, arguments, address, port):
    from streamlit.web import cli as streamlit

    given = {}
    monkeypatch.setattr(streamlit.main_run, "callback", lambda **options: given.update(options))
    monkeypatch.setattr(cli, "local_addresses", lambda: ["192.0.2.7"])
    with pytest.raises(SystemExit, match="0"):
        cli.main(arguments)
    assert (given["server_address"], given["server_port"]) == (address, port)
    assert (f"http://192.0.2.7:{port}" in capsys.readouterr().out) == bool(address)


@pytest.mark.parametrize(
    ("name", "held_out", "network"),
    [("digits", "mnist-validation", "dense"), ("sentiment", "waimai-validation", "bilstm")],
)
def test_quick_training_learns_and_leaves_the_shipped_model_in_use(
    course_data, name, held_out, network
):
    cli.main(["train", name, "--quick"])
    card = Card.read(store.cache() / f"{name}-quick")
    assert card.scores[held_out][network] > 0.75
    assert not any("test" in key for key in card.scores)
    assert not (store.cache() / name).exists()
