"""Teaching on a phone in real Chromium: files, the camera, deleting, saving and opening."""

import re

from test_folders import zipped

from models import paths


def test_from_empty_classes_to_saved_work_and_back(visit, expect):
    page = visit("/teachable?lang=en", phone=True, permissions=["camera"])
    page.get_by_role("button", name="Teach it my own classes").click()
    expect(page.get_by_text("It needs two classes")).to_be_visible()
    page.get_by_label("Name of this class").fill("<b>貓 $x$")
    page.keyboard.press("Enter")
    expect(page.get_by_text("<b>貓 $x$ (0)")).to_be_visible()
    picker, tiles = page.locator("input[type=file]"), page.locator(".tile")
    picker.set_input_files(sorted((paths.ASSETS / "photos").glob("*.jpg")))
    expect(tiles).to_have_count(4)
    tiles.first.tap()
    expect(page.get_by_text("<b>貓 $x$ (3)")).to_be_visible()

    page.get_by_text("Class 2 (0)").click()
    expect(tiles).to_have_count(0)
    page.get_by_role("button", name="Turn on the camera").click()
    for count in (1, 2):
        page.wait_for_function("(v) => v.videoWidth", arg=page.locator("video").element_handle())
        page.get_by_role("button", name="Tap or hold to add").tap()
        expect(tiles).to_have_count(count)
    expect(page.get_by_text("Right on held-out pictures")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save my work").click()
    assert not re.search("貓|%E8%B2%93", page.url)

    page.reload()
    expect(page.get_by_text("A rocket (10)")).to_be_visible()
    picker.set_input_files(saved.value.path())
    expect(page.get_by_text("<b>貓 $x$ (3)")).to_be_visible()
    expect(picker).to_have_count(1)
    more = zipped(["紅/1.png", "紅/2.png", "__MACOSX/紅/._1.png"])
    picker.set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": more})
    expect(page.get_by_text("紅 (2)")).to_be_visible()
    expect(page.get_by_text("Skipped 1 system files")).to_be_visible()

    page.get_by_role("button", name="Test it").click()
    expect(page.get_by_text("Trained live on 4 pictures")).to_be_visible()
    page.get_by_role("button", name="Turn on the camera").click()
    page.wait_for_function("(v) => v.videoWidth", arg=page.locator("video").element_handle())
    page.get_by_role("button", name="Tap or hold to test").tap()
    expect(page.get_by_label(re.compile("It says Class 2")).first).to_be_visible()
