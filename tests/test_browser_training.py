"""Training from the page, in real Chromium."""

import re
import signal
import zipfile

import psutil

from benchmarks.serving import Server

SLOW = "/dnn?view=repair&step=early&r-early_stopping=0&r-width=16&r-batch_size=1&r-epochs=50"


def test_a_job_is_found_again_after_a_refresh_and_a_visit_and_then_stopped(visit, expect):
    page = visit(f"{SLOW}&r-batch_norm=0&lang=zh-TW")
    page.get_by_role("button", name="完整訓練").click()
    expect(page.get_by_text("執行中，還要")).to_be_visible(timeout=120_000)
    expect(page.locator(".legend").first).to_contain_text("訓練")
    student = page.evaluate("localStorage.getItem('ai-lab-student')")
    assert len(student) == 32 and student not in page.url

    page.reload()
    expect(page.get_by_text("執行中，還要")).to_be_visible()
    stranger = visit(f"{SLOW}&r-seed=1&lang=en")
    stranger.get_by_role("button", name="Train: full size").click()
    expect(stranger.get_by_text("You are number 1 in the queue")).to_be_visible()
    stranger.get_by_role("button", name="Stop").click()
    expect(stranger.get_by_role("button", name="Train: quick")).to_be_visible()

    page.get_by_role("link", name="卷積神經網路").first.click()
    page.get_by_role("link", name="去看你的訓練").click()
    expect(page).to_have_url(re.compile("r-width=16"))
    page.get_by_test_id("stMain").get_by_role("button", name="停止").click()
    expect(page.get_by_text("目前的設定還沒訓練")).to_be_visible()


def test_train_pin_compare_download_and_reload(visit, expect):
    page = visit("/dnn?lang=en", phone=True)
    expect(page.get_by_text("Stored run")).to_be_visible()
    page.get_by_role("button", name="Pin to compare").click()
    page.get_by_role("combobox", name="Activation").click()
    page.get_by_role("option", name="Tanh").click()
    expect(page.get_by_text("not trained yet")).to_be_visible()
    page.get_by_role("button", name="Train: quick").click()
    expect(page.get_by_text("MNIST: 10,000 examples")).to_be_visible(timeout=120_000)
    expect(page.get_by_role("row", name="Activation")).to_contain_text("SigmoidTanh")
    figures = page.locator(".figures").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Model (.keras)").click()
    assert b"tanh" in zipfile.ZipFile(download.value.path()).read("config.json")

    other = visit(page.url[page.url.index("/dnn") :])
    expect(other.get_by_text("kept in its cache")).to_be_visible()
    assert other.locator(".figures").inner_text() == figures
    expect(other.get_by_role("row", name="Activation")).to_be_visible()


def test_the_cluster_starts_with_a_training_page_and_ends_with_the_app(browser, expect, tmp_path):
    with Server(TMPDIR=str(tmp_path)) as server:
        app, page = psutil.Process(server.process.pid), browser.new_page()
        page.goto(f"{server.url}/kmeans?lang=en")
        expect(page.locator("canvas.plot")).to_be_visible()
        assert app.children() == []
        page.goto(f"{server.url}{SLOW}&lang=en")
        page.get_by_role("button", name="Train: full size").click()
        expect(page.locator(".legend").first).to_have_text("training", timeout=120_000)
        family = app.children(recursive=True)
        assert "libtensorflow" not in " ".join(area.path for area in app.memory_maps())
        server.process.send_signal(signal.SIGINT)
        server.process.wait(15)
        page.close()
    _, alive = psutil.wait_procs(family, timeout=15)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list(tmp_path.glob("ai-lab-*")) == []
