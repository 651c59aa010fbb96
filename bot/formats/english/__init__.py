"""Ordinary English: its sentences, its courtesy, a yes or a no, and what a sentence names."""

from bot.formats.english.lock_codes import lock_code, mentions_lock_code, without_lock_codes

__all__ = ["lock_code", "mentions_lock_code", "without_lock_codes"]
