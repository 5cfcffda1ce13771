"""What a notebook shows: IR in colour, and the page of a trace."""
import html
import os
import re
from pathlib import Path

# By the printer's escape codes. They read on a light page and on a dark one.
_STYLES = {"1": "font-weight:bold", "2": "opacity:0.6", "31": "color:#e5534b", "32": "color:#3f9b4f",
           "33": "color:#b87d1a", "35": "color:#b062c4", "36": "color:#2f8fc4"}


def _span(painted: re.Match[str]) -> str:
    style = ";".join(_STYLES[code] for code in painted[1].split(";") if code in _STYLES)
    return f'<span style="{style}">{painted[2]}</span>'


def colored(text: str) -> str:
    """HTML for text with a terminal's escape codes."""
    return "<pre>" + re.sub(r"\x1b\[([\d;]+)m(.*?)\x1b\[0m", _span, html.escape(text), flags=re.S) + "</pre>"


class Trace:
    """A web page that shows what each pass and pattern did. A notebook shows it inline."""

    def __init__(self, page: str) -> None:
        self.html = page

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8", errors="replace")

    def _repr_html_(self) -> str:
        return (f'<iframe sandbox="allow-scripts" title="Trace" style="width:100%;height:40em;border:0" '
                f'srcdoc="{html.escape(self.html)}"></iframe>')
