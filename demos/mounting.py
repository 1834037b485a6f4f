"""Turn a demo's Blocks into a web app with private, quiet settings."""

import importlib

import gradio as gr
from fastapi import FastAPI

from classroom import web
from demos.guard import MAX_BODY_BYTES

THEME = gr.themes.Base(
    primary_hue="blue",
    neutral_hue="slate",
    # Named fonts only: Gradio's defaults are downloads.
    font=["system-ui", "PingFang TC", "Microsoft JhengHei", "Noto Sans CJK TC", "sans-serif"],
    font_mono=["ui-monospace", "monospace"],
).set(
    body_background_fill="#ffffff",
    body_background_fill_dark="#0f141c",
    background_fill_secondary="#f1f4f9",
    background_fill_secondary_dark="#1c2433",
    body_text_color_subdued="*neutral_600",
    body_text_color_subdued_dark="*neutral_300",
    button_primary_background_fill="#0b63b6",
    button_primary_background_fill_dark="#0b63b6",
)


def build_app(demo: str) -> FastAPI:
    """Build in the current language."""
    blocks: gr.Blocks = importlib.import_module(f"demos.{demo.replace('-', '_')}").build()
    # Gradio remembers each visitor's last inputs and outputs, which no demo here needs.
    blocks.state_session_capacity = 1
    # An idle queue wakes 1,000 times a second by default, and each demo has one for each language.
    blocks._queue.sleep_when_free = 0.01
    return gr.mount_gradio_app(
        FastAPI(openapi_url=None),
        blocks,
        path="",
        theme=THEME,
        css=web.read("pad.css") + web.read("demo.css"),
        footer_links=[],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        mcp_server=False,
        enable_monitoring=False,
        max_file_size=MAX_BODY_BYTES,
    )
