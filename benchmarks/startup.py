"""From the command to a painted home page, and the memory in use at that moment."""

import time

import psutil

from benchmarks.serving import Server
from benchmarks.timing import chromium

with chromium() as browser:
    for _ in range(3):
        page = browser.new_context().new_page()
        start = time.perf_counter()
        with Server() as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("document.querySelector('h1')?.textContent.includes('AI Lab')")
            painted = time.perf_counter() - start
            megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
            page.frame_locator("iframe").locator("canvas").wait_for()
            pad = time.perf_counter() - start
            page.close()
        print(f"painted in {painted:.2f} s with {megabytes:.0f} MB; pad ready in {pad:.1f} s")
