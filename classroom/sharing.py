"""A link to the lesson as it stands, and the same as a QR code."""

from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from classroom.language import _
from classroom.settings import Settings

MAX_QR_CHARACTERS = 2000


def button(settings: Settings) -> None:
    popover = st.popover(
        _("Share"), icon=":material/qr_code:", type="tertiary", key="share", on_change="rerun"
    )
    if not popover.open:
        return
    page = st.context.url or f"/{settings.slug}"
    link = f"{page}?{urlencode({'lang': st.session_state['language'], **settings.stored})}"
    with popover:
        if len(link) <= MAX_QR_CHARACTERS:
            st.image(
                segno.make(link, micro=False).png_data_uri(scale=6),
                width=280,
                alt=_("QR code of the link"),
            )
        st.code(link, language=None, width=280)
        if settings.stored.get("data") == "upload":
            st.caption(_("The link carries your settings, but not your table."))
        if urlsplit(page).hostname in ("localhost", "127.0.0.1", "::1"):
            st.caption(
                _(
                    "This address works on this computer only. For phones, start with "
                    "`ai-lab --classroom` and open the address that it prints."
                )
            )
