"""The lesson frame in real Chromium: dragging, drawing, playback, files and links."""

import re

import nbformat
import pytest

from benchmarks.driving import LESSONS, views_of


def on_screen(page, x, y):
    """Where a point of the first chart's data is."""
    plot = page.locator("canvas.plot").first
    plot.scroll_into_view_if_needed()
    page.wait_for_function("(plot) => plot.view", arg=plot.element_handle())
    box, spot = plot.bounding_box(), plot.evaluate("(plot, xy) => plot.view.toScreen(xy)", [x, y])
    return box["x"] + spot[0], box["y"] + spot[1]


def finger(page, *spots):
    touch = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(spots):
        kind = "touchMove" if index else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_dragging_a_line_by_touch_reaches_the_least_error(visit, expect):
    page = visit("/linear-regression?lang=en", phone=True)
    for x, start in ((19.675, 7.866), (31.025, 7.934)):
        finger(page, *(on_screen(page, x, y) for y in (start, 7.9, 6.8759 + 0.040067 * x)))
        expect(page).to_have_url(re.compile("line="))
    expect(page.get_by_text("Within 5% of the best")).to_be_visible()
    page.get_by_role("button", name="Course settings").click()
    expect(page).to_have_url(re.compile(r"\?lang=en$"))


def test_playback_needs_no_server(visit, expect):
    page = visit("/kmeans?lang=en")
    caption = page.locator("figcaption")
    expect(caption).to_contain_text("nothing moves")
    page.context.set_offline(True)
    page.get_by_role("slider", name="Step").fill("1")
    expect(caption).to_contain_text("Round 1, assign")
    page.get_by_role("button", name="Step forward").click()
    expect(caption).to_contain_text("Round 1, update")
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("button", name="Play").click()
    expect(caption).to_contain_text("Round 2")
    page.get_by_role("button", name="Pause").click()
    paused = caption.inner_text()
    page.wait_for_timeout(1200)
    assert caption.inner_text() == paused


def test_quick_taps_drags_and_erasing_survive_a_refresh(visit, expect):
    page = visit("/linear-regression?view=least-squares&data=draw&lang=en")
    for x in (1, 2, 3, 4, 7, 8):
        page.mouse.click(*on_screen(page, x, 1 + x / 2))
    expect(page.get_by_text("Your points (6 rows)")).to_be_visible()
    before = page.url
    page.mouse.move(*on_screen(page, 1, 1.5))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 1, 9), steps=4)
    page.mouse.up()
    expect(page).not_to_have_url(before)
    page.get_by_role("button", name="Erase").click()
    page.mouse.click(*on_screen(page, 1, 9))
    expect(page.get_by_text("Your points (5 rows)")).to_be_visible()
    page.wait_for_timeout(500)
    page.reload()
    expect(page.get_by_text("Your points (5 rows)")).to_be_visible()
    slope = re.search(r"\+ ([\d.]+) × x", page.locator(".figures").first.inner_text())
    assert float(slope[1]) == pytest.approx(0.5, abs=0.03)


def test_a_big5_upload_then_a_bad_file_then_its_notebook(visit, expect):
    page = visit("/linear-regression?data=upload&lang=zh-TW")

    def upload(content):
        file = {"name": "成績.csv", "mimeType": "text/csv", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    upload("讀書時數,考試分數\r\n1,52\r\n2,54\r\n4,58\r\n".encode("cp950"))
    expect(page.get_by_text("考試分數 = 50 + 2 × 讀書時數")).to_be_visible()
    upload(b"PK\x03\x04 broken")
    expect(page.get_by_text("不是試算表")).to_be_visible()
    expect(page.get_by_text("考試分數 = 50 + 2 × 讀書時數")).to_be_visible()
    page.get_by_role("tab", name="程式碼").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="填空版筆記本").click()
    cells = " ".join(cell.source for cell in nbformat.read(download.value.path(), 4).cells)
    assert "[52.0, 54.0, 58.0]" in cells and "b1 = ____" in cells


def test_a_shared_link_gives_the_same_result_in_the_other_language(visit, expect):
    page = visit("/kmeans?lang=en")
    page.get_by_text("How many clusters?").click()
    expect(page.locator(".figures")).to_contain_text("0.5134")
    page.get_by_role("slider", name="Clusters, k").press("ArrowLeft")
    expect(page.locator(".figures")).to_contain_text("0.5105")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = page.locator("code", has_text="/kmeans?").inner_text()
    other = visit(link[link.index("/kmeans") :].replace("lang=en", "lang=zh-TW"))
    expect(other.locator(".figures")).to_contain_text("輪廓係數 0.5105")

    other.get_by_role("button", name="English").click()
    expect(other.locator(".figures")).to_contain_text("Silhouette 0.5105")
    other.get_by_role("link", name="Home").click()
    expect(other.get_by_role("heading", name="The course")).to_be_visible()
    other.get_by_role("link", name="K-means").first.click()
    expect(other.locator(".figures")).to_contain_text("Silhouette 0.5105")


def test_the_back_button_restores_the_earlier_setting(visit, expect):
    page = visit("/kmeans?view=choose-k&lang=en")
    expect(page.locator(".figures")).to_contain_text("0.5134")
    page.get_by_role("slider", name="Clusters, k").press("ArrowLeft")
    expect(page).to_have_url(re.compile("clusters=4"))
    page.go_back()
    expect(page.locator(".figures")).to_contain_text("0.5134")


@pytest.mark.parametrize("slug", LESSONS)
def test_every_topic_fits_a_phone_and_its_formulas_render(visit, expect, slug):
    page = visit(f"/{slug}?lang=zh-TW", phone=True)
    for tab, query in (("動手玩", None), ("懂原理", "tab=understand")):
        page.get_by_role("tab", name=tab).click()
        for index in range(len(views_of(slug))):
            topics = page.get_by_role("radiogroup", name="主題").get_by_role("radio")
            if len(views_of(slug)) > 1:
                topics.nth(index).click()
            expect(page).to_have_url(
                re.compile(f"view={views_of(slug)[index]}" if index else query or slug)
            )
            expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
            expect(page.locator(".katex-error, [data-testid=stException]")).to_have_count(0)
            assert page.get_by_test_id("stMain").evaluate(
                "(main) => main.scrollWidth <= main.clientWidth"
            )
