"""The demos' routes, in this process, so that Gradio's fetchers can be replaced by a tripwire."""

import pytest
from pictures import drawing, encoded
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from demos.gateway import DEMOS, Gateway
from models import paths

URL = "http://pictures.invalid/7.png"


@pytest.fixture(scope="module")
def client():
    gateway = Gateway()
    app = Starlette(routes=[Mount("/demos", app=gateway)], lifespan=gateway.lifespan)
    with TestClient(app) as client:
        yield client


@pytest.fixture(autouse=True)
def no_fetching(client, monkeypatch):
    from gradio import processing_utils, routes

    fetched = []
    for module, name in [
        (routes, "secure_url_stream_response"),
        (processing_utils, "async_ssrf_protected_download"),
        (processing_utils, "ssrf_protected_download"),
    ]:
        monkeypatch.setattr(module, name, lambda url, *_, **__: fetched.append(url))
    yield
    assert fetched == []


def file_input(path, **fields):
    return {"path": path, "meta": {"_type": "gradio.FileData"}, **fields}


def predict(client, demo, value, route="run/predict", lang="en"):
    config = client.get(f"/demos/{demo}/config?lang={lang}").json()
    index = next(d["id"] for d in config["dependencies"] if d["api_name"] == "predict")
    body = {"data": [value], "fn_index": index, "session_hash": "test"}
    return client.post(f"/demos/{demo}/{lang}/gradio_api/{route}", json=body)


@pytest.mark.parametrize("demo", DEMOS)
def test_only_the_routes_in_use_are_open(client, demo):
    from gradio import Blocks
    from gradio.routes import App

    from demos import guard

    offered = App.create_app(Blocks(analytics_enabled=False)).openapi()["paths"]
    opened = {
        path
        for path, methods in offered.items()
        for method in methods
        if guard.allows(demo, method.upper(), path.replace("{", "").replace("}", "")[1:])
    }
    assert len(offered) > 40
    assert {path.removeprefix("/gradio_api") for path in opened} - {"/upload"} == {
        *("/", "/config", "/theme.css", "/assets/{path}", "/static/{path}", "/info"),
        *("/queue/join", "/queue/data", "/heartbeat/{session_hash}", "/cancel", "/reset"),
    }
    for route in (f"file={URL}", f"file={paths.APP}/Home.py", f"proxy={URL}", "openapi.json"):
        assert client.get(f"/demos/{demo}/gradio_api/{route}").status_code == 404
    assert client.get(f"/demos/{demo}/assets/%2e%2e/index.html").status_code == 404


@pytest.mark.parametrize("demo", ["digits", "imagenet", "sentiment"])
@pytest.mark.parametrize("route", ["run/predict", "queue/join"])
@pytest.mark.parametrize(
    "value",
    [
        file_input(URL),
        file_input(None, url=URL),
        file_input(str(paths.ASSETS / "photos" / "cat.jpg")),
        [{"nested": file_input(URL)}],
    ],
    ids=["url", "url field", "server file", "nested"],
)
def test_links_and_server_files_are_refused(client, demo, route, value):
    response = predict(client, demo, value, route)
    assert response.status_code == 400
    assert "Upload the file itself" in response.json()["error"]


def test_an_upload_is_not_served_back_or_a_way_out_of_its_folder(client):
    files = {"files": ("7.png", encoded(drawing(7)))}
    (path,) = client.post("/demos/digits/gradio_api/upload", files=files).json()
    assert client.get(f"/demos/digits/gradio_api/file={path}").status_code == 404
    assert predict(client, "digits", file_input(f"{path}/../../../other")).status_code == 400
    assert client.post("/demos/sentiment/gradio_api/upload", files=files).status_code == 404


def test_refusals_are_in_the_visitors_language(client):
    assert "請直接上傳檔案" in predict(client, "digits", file_input(URL), lang="zh-TW").text


@pytest.mark.parametrize("demo", DEMOS)
def test_the_page_follows_the_link_then_the_browser_and_reports_nothing(client, demo):
    chinese = {"Accept-Language": "zh-HK"}
    assert 'lang="zh-TW"' in client.get(f"/demos/{demo}", headers=chinese).text
    assert 'lang="en"' in client.get(f"/demos/{demo}/?lang=en", headers=chinese).text
    assert client.get(f"/demos/{demo}/config").json()["analytics_enabled"] is False


def test_telemetry_cannot_load():
    with pytest.raises(ImportError):
        import openvino_telemetry  # noqa: F401
