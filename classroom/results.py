"""Recent results, so that a class on the same settings, or a change of tab, computes nothing."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import Any

import streamlit as st
from cachetools import LRUCache

SHARED_RESULTS, PRIVATE_RESULTS = 64, 8

_shared: LRUCache[bytes, Any] = LRUCache(SHARED_RESULTS)
_lock = threading.Lock()


def remembered(
    name: str, function: Callable[..., Any], arguments: dict[str, Any], *, private: bool
) -> Any:
    """Results on a student's own data stay in their session and go with it."""
    recent = (
        st.session_state.setdefault("results", LRUCache(PRIVATE_RESULTS)) if private else _shared
    )
    key = hashlib.sha256(pickle.dumps((name, arguments))).digest()
    with _lock:
        if key in recent:
            return recent[key]
    result = function(**arguments)
    with _lock:
        recent[key] = result
    return result
