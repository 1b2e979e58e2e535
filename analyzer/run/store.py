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

_DEFAULT_MEGABYTES = "200"
_SECONDS_BETWEEN_SAVES = 1.0
# How long to wait for another run that has locked the file.
_SECONDS_TO_READ = 3.0
_SECONDS_TO_WRITE = 0.5
# How the names of SQLite's errors start.
_CANNOT_WRITE = ("SQLITE_BUSY", "SQLITE_READONLY")
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def cache_folder() -> Path:
    return Path(os.environ.get("ANALYZER_CACHE") or platformdirs.user_cache_dir("analyzer"))


def results_file() -> Path:
    return cache_folder() / "results-1.sqlite"


def most_bytes() -> int:
    """The size to which the results file may grow."""
    megabytes = os.environ.get("ANALYZER_CACHE_MB") or _DEFAULT_MEGABYTES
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
        self._database: sqlite3.Connection | None = None
        self._unsaved: list[tuple[str, bytes]] = []
        self._keys_read: list[str] = []  # since the last save, which marks them as recently used
        self._saved_at = time.monotonic()
        self._most_bytes = most_bytes()
        if enabled and self._most_bytes > 0:
            self._open()
            if self._database is None:  # the first try may have deleted a damaged file
                self._open()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self._save()
        self._close()

    @property
    def enabled(self) -> bool:
        return self._database is not None

    def get(self, key: str) -> Any:
        """The value that is stored under a key, or None if it is missing or damaged."""
        if self._database is None:
            return None
        try:
            query = "SELECT value FROM results WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
            if row is None:
                return None
            # zlib's checksum catches a damaged value, and the key inside it a damaged index.
            stored_key, value = json.loads(zlib.decompress(row[0]))
        except (zlib.error, TypeError, ValueError):
            return None
        except sqlite3.Error as error:
            self._give_up(error)
            return None
        if stored_key != key:
            return None
        self._keys_read.append(key)
        return value

    def put(self, key: str, value: Any) -> None:
        """Store a value. Values are written to disk in batches, about once a second."""
        if self._database is None:
            return
        self._unsaved.append((key, zlib.compress(json.dumps([key, value]).encode())))
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save()

    def _open(self) -> None:
        try:
            results_file().parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(results_file(), timeout=_SECONDS_TO_READ)
            self._database.execute("PRAGMA synchronous = OFF")
            # Setting it up is a write, which would have to wait for any other run that is writing.
            find_table = "SELECT 1 FROM sqlite_master WHERE name = 'results'"
            if not self._database.execute(find_table).fetchall():
                self._database.executescript(
                    "PRAGMA auto_vacuum = FULL; CREATE TABLE IF NOT EXISTS results "
                    "(key TEXT PRIMARY KEY, used REAL, value BLOB)"
                )
        except (OSError, UnicodeError, sqlite3.Error) as error:
            self._give_up(error)

    def _save(self) -> None:
        """Write the new values, mark those that were read as used, and keep the file in size."""
        now = time.time()
        new_rows = [(key, now, value) for key, value in self._unsaved]
        used_rows = [(now, key) for key in self._keys_read]
        self._unsaved = []
        self._keys_read = []
        self._saved_at = time.monotonic()
        if self._database is None or not (new_rows or used_rows):
            return
        try:
            self._wait_at_most(_SECONDS_TO_WRITE)
            with self._database as database:
                database.executemany("UPDATE results SET used = ? WHERE key = ?", used_rows)
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", new_rows)
            while results_file().stat().st_size > self._most_bytes:
                if not _drop_least_recently_used(database):
                    break
        except (OSError, sqlite3.Error) as error:
            # Beside another run that is writing, or on a read-only disk, it can still be read.
            if not _error_name(error).startswith(_CANNOT_WRITE):
                self._give_up(error)
        self._wait_at_most(_SECONDS_TO_READ)

    def _wait_at_most(self, seconds: float) -> None:
        if self._database is not None:
            self._database.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def _give_up(self, error: Exception) -> None:
        """Go on without the file, and delete it if the error shows that it is damaged."""
        self._close()
        if isinstance(error, UnicodeError) or _error_name(error).startswith(_DAMAGED):
            with contextlib.suppress(OSError):
                clear()

    def _close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database = None


def _drop_least_recently_used(database: sqlite3.Connection) -> int:
    """Delete the quarter of the results that was used longest ago. Returns how many went."""
    with database:
        return database.execute(
            "DELETE FROM results WHERE key IN (SELECT key FROM results ORDER BY used "
            "LIMIT (SELECT count(*) / 4 + 1 FROM results))"
        ).rowcount


def _error_name(error: Exception) -> str:
    """SQLite's name for an error, or an empty string if the error is not SQLite's."""
    return getattr(error, "sqlite_errorname", "")
