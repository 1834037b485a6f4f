"""Data and hub downloads, against a server on loopback."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from models import store
from models.data import catalogue, pictures
from models.pretrained import hub
from models.problem import Problem

CONTENT = b"label,review\n"


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Serves `host.files`, in enough of the hub's manner to satisfy its client."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = next((data for end, data in server.files.items() if end in self.path), None)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"")))
            self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
            self.send_header("X-Repo-Commit", hub.RESNET50.revision)
            self.end_headers()
            return body or b""

        def do_GET(self):
            server.hits += 1
            self.wfile.write(self.do_HEAD())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.hits = {}, 0
    url = f"http://127.0.0.1:{server.server_port}"
    source = catalogue.Source(f"{url}/file.csv", hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setitem(catalogue.FILES, "set/file.csv", source)
    monkeypatch.setenv("AI_LAB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("AI_LAB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("HF_ENDPOINT", url)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_data_is_downloaded_once_and_again_when_damaged(host):
    host.files["file.csv"] = CONTENT
    path = catalogue.fetch("set/file.csv")
    assert (catalogue.fetch("set/file.csv").read_bytes(), host.hits) == (CONTENT, 1)
    path.write_bytes(b"damaged")
    assert (catalogue.fetch("set/file.csv").read_bytes(), host.hits) == (CONTENT, 2)


@pytest.mark.parametrize("files", [{}, {"file.csv": b"<html>Log in to the school Wi-Fi</html>"}])
def test_a_missing_or_wrong_file_is_refused_and_not_kept(host, tmp_path, files):
    host.files = files
    with pytest.raises(Problem, match="did not download intact"):
        catalogue.fetch("set/file.csv")
    assert [path for path in (tmp_path / "home").rglob("*") if path.is_file()] == []


def test_the_data_folder_comes_before_any_download(host, tmp_path):
    path = tmp_path / "data" / "set" / "file.csv"
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    assert (catalogue.fetch("set/file.csv"), host.hits) == (path, 0)


def test_the_checksums_match_the_course_data(course_data):
    shared = [name for name, source in catalogue.FILES.items() if not source.archive]
    assert all(catalogue.fetch(name) == course_data / name for name in shared)


def test_a_failed_model_download_says_what_to_do(host):
    with pytest.raises(Problem, match=r"resnet-50 \(103 MB\).*ai-lab fetch"):
        store.prepare(hub.RESNET50.entry(str), lambda progress: None)
    assert not store.is_on_disk(hub.RESNET50.entry(str))


def test_a_model_download_reports_its_bytes(host):
    from models import jobs

    weights = bytes(3_000_000)
    listing = [{"type": "file", "path": "model.safetensors", "size": len(weights), "oid": "0"}]
    about = {
        "id": "x",
        "sha": hub.RESNET50.revision,
        "siblings": [{"rfilename": "model.safetensors"}],
    }
    host.files = {
        "/tree/": json.dumps(listing).encode(),
        "/api/models/": json.dumps(about).encode(),
        "model.safetensors": weights,
    }
    reports = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(store.paths.APP / "tests"))
        jobs.run("test_downloads:download_resnet", reports.append)
    assert reports[-1].done_bytes == len(weights)
    assert reports[-1].total_bytes == 103_000_000


def download_resnet(report):
    from models.pretrained.download import download

    download(hub.RESNET50, report)


def test_cifar_comes_out_of_one_archive_with_its_colours_in_order(host, monkeypatch):
    record = bytes([7]) + bytes([10] * 1024 + [20] * 1024 + [30] * 1024)
    packed, names = io.BytesIO(), pictures.files("cifar10")
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in names:
            member = tarfile.TarInfo(name.replace("cifar10", "cifar-10-batches-bin"))
            member.size = len(record)
            archive.addfile(member, io.BytesIO(record))
    host.files["cifar.tar.gz"] = packed.getvalue()
    url, md5 = f"http://127.0.0.1:{host.server_port}/cifar.tar.gz", hashlib.md5(packed.getvalue())
    source = catalogue.Source(url, hashlib.sha256(record).hexdigest(), f"md5:{md5.hexdigest()}")
    for name in names:
        monkeypatch.setitem(catalogue.FILES, name, source)
    x, y = pictures._read.__wrapped__("cifar10", "train")
    assert (x.shape, x[0, 5, 9].tolist(), y.tolist()) == ((5, 32, 32, 3), [10, 20, 30], [7] * 5)
    assert host.hits == 1
    assert len(list(catalogue.fetch(names[0]).parent.iterdir())) == 6
