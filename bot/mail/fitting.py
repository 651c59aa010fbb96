"""Keeping a mail's HTML short enough to be shown whole."""

import re

LONGEST_HTML = 95_000  # bytes. Gmail cuts a mail off at about 102 KB
RANKS = "123"
LEFT_OUT = "<p><i>Left out, or mail programs would cut this short. It is in this mail's plain text.</i></p>"


def fitted(html: str) -> str:
    """Leave out parts marked as spare until the HTML fits: rank 1 before rank 2, and the last first."""
    for rank in RANKS:
        for part in reversed(list(re.finditer(f"<!--spare {rank}-->.*?<!--/spare {rank}-->", html, re.S))):
            if len(html.encode()) + html.count("\n") < LONGEST_HTML:  # in a mail, a line ends in two bytes
                return html
            if len(part[0]) > len(LEFT_OUT):
                html = html[: part.start()] + LEFT_OUT + html[part.end() :]
    return html
