"""The kernel cache, in processes of its own."""

import os
import subprocess
import sys

PROGRAM = """
from analyzer.compiled import kernel, routine

@routine
def doubled(n):
    return 2 * n

@kernel
def answer(n):
    return doubled(n) + 2

print(answer(20), sum(answer.stats.cache_hits.values()))
"""


def run(folder, cache_folder, **variables):
    environment = os.environ | {"ANALYZER_CACHE": str(cache_folder)} | variables
    command = [sys.executable, folder / "program.py"]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_code_is_reused_and_a_damaged_file_is_compiled_again(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    assert run(tmp_path, tmp_path) == ["42", "0"]
    assert run(tmp_path, tmp_path) == ["42", "1"]
    (stored,) = tmp_path.rglob("*.nbc")
    stored.write_bytes(stored.read_bytes()[:100])
    assert run(tmp_path, tmp_path) == ["42", "0"]


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    assert run(tmp_path, tmp_path / "program.py" / "no folder") == ["42", "0"]


def test_good_code_in_a_read_only_cache_is_used(tmp_path):
    # Root may write anywhere, so the refusals are made by hand.
    read_only = """
import os, tempfile
def refuse(*arguments, **options):
    raise PermissionError(13, "Read-only")
os.utime = os.unlink = os.rmdir = tempfile.TemporaryFile = refuse
os.access = lambda path, mode: mode != os.W_OK
"""
    switch = f"import os\nif os.environ.get('READ_ONLY'): exec({read_only!r})\n"
    (tmp_path / "program.py").write_text(switch + PROGRAM)
    assert run(tmp_path, tmp_path) == ["42", "0"]
    assert run(tmp_path, tmp_path, READ_ONLY="1") == ["42", "1"]
