"""Bytes to text."""

from contextlib import suppress


def decode(data: bytes, declared: str | None = None) -> str | None:
    """Return the text of a file as Windows, a Mac or a phone saves it, or None if it is not text.

    `declared` is a mail's charset, which is used if it fits the bytes. Declared text always decodes.
    """
    with suppress(LookupError, ValueError):
        return data.decode(declared or "utf-8-sig").encode().decode()  # half characters cannot be stored
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    charsets = ["utf_8", "utf_16", "cp1252", *(["latin_1"] if declared else [])]
    # At the default threshold, rules and printer codes make a Windows boxscore look like noise.
    best = from_bytes(data, cp_isolation=charsets, threshold=10).best()
    return None if best is None else str(best)
