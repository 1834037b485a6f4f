"""AI Lab. Run it with `streamlit run Home.py`: the lessons and the demos share one port."""

import os

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from streamlit import net_util

from classroom import shell
from demos.gateway import Gateway

# Each student has a thread already, and the lessons' small sums are quicker without more.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Or an upload of over 1 MB, such as a student's photo, passes through a temporary file.
MultiPartParser.spool_max_size = 2**28
# Streamlit would ask an outside service for this computer's public address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def main() -> None:
    shell.run_page()


demos = Gateway()
app = st.App(main, routes=[Mount("/demos", app=demos)], lifespan=demos.lifespan)
