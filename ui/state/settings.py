"""The user's choices. They outlive their widgets, and those in LINKED travel in the URL.

Each table has its own choices, so a new file starts afresh and an old one is as it was left.
"""

from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")

SHARED = ("example", "tab")  # by all tables; every tab key starts with "tab"
LINKED = (
    *("example", "rows", "noise", "task", "degree", "alpha", "C", "threshold", "folds", "step"),
    *("ridge_degree", "logistic_degree", "metric", "class_metric", "beta", "shares", "model"),
    *("valid_share", "seed", "stratify", "standardize", "scheme", "leave_one_out"),
    *("distance", "prevalence", "split_seed", "size", "bias_degree", "bias_rows", "bias_noise"),
    *("drift", "rate", "descent_alpha", "descent_C", "fp_cost", "fn_cost"),
)


def _store(key: str) -> dict[str, Any]:
    owner = "" if key.startswith(SHARED) else st.session_state.get("_owner", "")
    store: dict[str, Any] = st.session_state.setdefault("_choices", {}).setdefault(owner, {})
    return store


def get(key: str, default: T) -> T:
    """The choice if there is one, else the table's preset, else `default`."""
    default = st.session_state.get("_presets", {}).get(key, default)
    value = _store(key).get(key, default)
    if isinstance(value, str) and isinstance(default, bool | int | float):  # from a link
        try:
            value = value == "True" if isinstance(default, bool) else type(default)(value)
        except ValueError:
            return default
    return value if value == value else default  # NaN is no choice


def put(key: str, value: Any) -> None:
    _store(key)[key] = value
    if key in LINKED or key.startswith("tab"):
        st.session_state["_ahead_of_url"] = True


def forget(*keys: str) -> None:
    for key in keys:
        _store(key).pop(key, None)


def belong_to(owner: str, presets: dict[str, Any]) -> None:
    """Switch to a table's own choices, and take in those that a link brought."""
    st.session_state.update(_owner=owner, _presets=presets)
    for key, value in st.session_state.pop("_arriving", {}).items():
        forget(key) if value is None else put(key, value)


def drop_owner(owner: str) -> None:
    st.session_state.get("_choices", {}).pop(owner, None)


def read_url(page: str) -> None:
    """Follow a link, or the browser's Back button."""
    url, (last_page, written) = st.query_params.to_dict(), st.session_state.get("_url", ("", {}))
    if url == written or st.session_state.get("_ahead_of_url"):
        return
    # Moving to another page empties the URL; on the same page, absent means unset.
    arriving = {key: url.get(key) for key in LINKED if key in url or page == last_page}
    if example := arriving.pop("example", None):
        put("example", example)
    if "tab" in url:
        put(f"tab_{page}", url["tab"])
    st.session_state["_arriving"] = arriving


def write_url(page: str) -> None:
    url = {key: _store(key).get(key) for key in LINKED} | {"tab": _store("tab").get(f"tab_{page}")}
    texts = {
        k: f"{v:.10g}" if isinstance(v, float) else str(v) for k, v in url.items() if v is not None
    }
    if texts != st.query_params.to_dict():
        st.query_params.from_dict(texts)
    st.session_state.update(_url=(page, texts), _ahead_of_url=False)
