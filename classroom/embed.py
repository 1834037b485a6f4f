"""Put a Gradio demo inside a page."""

import streamlit as st

from classroom import language, web
from classroom.language import _


def demo(name: str, title: str) -> None:
    frame = st.components.v2.component(
        "demo",
        html='<p role="status"></p>\n<iframe allow="camera"></iframe>',
        css="p { position: absolute; margin: 1rem; }\n"
        "iframe { display: block; width: 100%; height: 400px; border: 0; }\n"
        "iframe { color: var(--st-text-color); }",
        js=web.read("embed.js"),
    )
    address = f"/demos/{name}/?lang={language.current.get()}"
    frame(data={"address": address, "title": title, "waiting": _("Starting the demo…")}, key="demo")
