"""What tests share: a private cache, the large data, a running app and a browser."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.serving import Server
from models import paths  # this turns telemetry off before any test imports a library


def unavailable(reason, *, required):
    """CI has everything, so a skip there would hide a broken set-up."""
    (pytest.fail if required else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def private_home(request):
    """Kept between runs in pytest's own cache, so that hub models are converted only once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AI_LAB_HOME", str(request.config.cache.mkdir("ai-lab-home")))
        shutil.rmtree(paths.home() / "runs", ignore_errors=True)
        yield


@pytest.fixture(scope="session")
def course_data():
    folder = os.environ.get("AI_LAB_DATA")
    if not folder:
        pytest.skip("needs the course's data sets: set AI_LAB_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def server(private_home):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The wheel, installed into a folder of its own: `site`, and the `ai-lab` script in it."""
    folder = tmp_path_factory.mktemp("wheel")
    pip, site = [sys.executable, "-m", "pip", "--quiet"], folder / "site"
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, paths.APP], check=True)
    (wheel,) = folder.glob("*.whl")
    top_level = {Path(name).parts[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in top_level if not name.endswith(".dist-info")} == {"ai_lab"}
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    script = next(site.glob(f"*/ai-lab{sysconfig.get_config_var('EXE')}"))
    return SimpleNamespace(site=site, script=script)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive its tests
def browser():
    required = os.environ.get("AI_LAB_REQUIRE_BROWSER") == "1"
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        chromium = None
    if not chromium:
        unavailable("needs Playwright, and Chromium on the PATH", required=required)
    flags = ["--disable-background-networking", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser, server):
    """Open a page. The test fails if a script throws or the page contacts another host."""
    contexts, faults = [], []

    def open_page(path, *, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 720}
        context = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        local = (server.url, "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        page.goto(server.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect
