"""Results on disk. Whatever goes wrong with the file, the only cost is working them out again."""

import contextlib
import json
import os
import sqlite3
import time
import zlib
from pathlib import Path
from typing import Any

import platformdirs

from analyzer.errors import InputError, shown

_USUAL_MEGABYTES = "200"
_SECONDS_BETWEEN_SAVES = 1.0
_SECONDS_TO_READ, _SECONDS_TO_WRITE = 3.0, 0.5  # of waiting for another run


def cache_folder() -> Path:
    return Path(os.environ.get("ANALYZER_CACHE") or platformdirs.user_cache_dir("analyzer"))


def results_file() -> Path:
    return cache_folder() / "results-1.sqlite"


def most_bytes() -> int:
    megabytes = os.environ.get("ANALYZER_CACHE_MB") or _USUAL_MEGABYTES
    try:
        return int(float(megabytes) * 10**6)
    except (ValueError, OverflowError):
        raise InputError(f"ANALYZER_CACHE_MB must be a number, not {shown(megabytes)}") from None


def clear() -> int:
    """Forget every result, and say how many bytes that freed."""
    files = list(results_file().parent.glob(f"{results_file().name}*"))
    size = sum(file.stat().st_size for file in files)
    for file in files:
        file.unlink(missing_ok=True)
    return size


class Store:
    """JSON values by key. Use it in a `with` block, which saves the last of them."""

    def __init__(self, enabled: bool) -> None:
        self._base: sqlite3.Connection | None = None
        self._fresh: list[tuple[str, bytes]] = []
        self._read: list[str] = []
        self._saved_at, self._most = time.monotonic(), most_bytes()
        if enabled and self._most > 0:
            self._open()
            if self._base is None:  # again, after a damaged file
                self._open()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self._save()
        self._close()

    @property
    def enabled(self) -> bool:
        return self._base is not None

    def get(self, key: str) -> Any:
        if self._base is None:
            return None
        try:
            row = self._base.execute("SELECT value FROM results WHERE key = ?", (key,)).fetchone()
            # zlib's checksum catches a damaged value, and the key inside it a damaged index.
            own_key, value = json.loads(zlib.decompress(row[0])) if row else (None, None)
        except (zlib.error, TypeError, ValueError):
            return None
        except sqlite3.Error as error:
            self._give_up(error)
            return None
        if own_key != key:
            return None
        self._read.append(key)
        return value

    def put(self, key: str, value: Any) -> None:
        if self._base is not None:
            self._fresh.append((key, zlib.compress(json.dumps([key, value]).encode())))
            if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
                self._save()

    def _open(self) -> None:
        try:
            results_file().parent.mkdir(parents=True, exist_ok=True)
            self._base = base = sqlite3.connect(results_file(), timeout=_SECONDS_TO_READ)
            base.execute("PRAGMA synchronous = OFF")
            # Setting it up is a write, which would have to wait for any other run that is writing.
            if not base.execute("SELECT 1 FROM sqlite_master WHERE name = 'results'").fetchall():
                base.executescript(
                    "PRAGMA auto_vacuum = FULL; CREATE TABLE IF NOT EXISTS results "
                    "(key TEXT PRIMARY KEY, used REAL, value BLOB)"
                )
        except (OSError, UnicodeError, sqlite3.Error) as error:
            self._give_up(error)

    def _save(self) -> None:
        fresh, read, now = self._fresh, self._read, time.time()
        self._fresh, self._read, self._saved_at = [], [], time.monotonic()
        if self._base is None or not (fresh or read):
            return
        try:
            self._wait_at_most(_SECONDS_TO_WRITE)
            with self._base as base:
                touched, rows = [(now, key) for key in read], [(k, now, v) for k, v in fresh]
                base.executemany("UPDATE results SET used = ? WHERE key = ?", touched)
                base.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
            while results_file().stat().st_size > self._most and self._drop_the_stalest(base):
                pass
        except (OSError, sqlite3.Error) as error:
            # Beside another run that is writing, or on a read-only disk, it can still be read.
            name = getattr(error, "sqlite_errorname", "")
            if not name.startswith(("SQLITE_BUSY", "SQLITE_READONLY")):
                self._give_up(error)
        self._wait_at_most(_SECONDS_TO_READ)

    def _wait_at_most(self, seconds: float) -> None:
        if self._base is not None:
            self._base.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    @staticmethod
    def _drop_the_stalest(base: sqlite3.Connection) -> int:
        with base:
            return base.execute(
                "DELETE FROM results WHERE key IN (SELECT key FROM results ORDER BY used "
                "LIMIT (SELECT count(*) / 4 + 1 FROM results))"
            ).rowcount

    def _give_up(self, error: Exception) -> None:
        self._close()
        name = getattr(error, "sqlite_errorname", "")
        if isinstance(error, UnicodeError) or name.startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
        ):
            with contextlib.suppress(OSError):
                clear()

    def _close(self) -> None:
        if self._base is not None:
            self._base.close()
        self._base = None
