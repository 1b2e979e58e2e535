"""Stored code and stored battles are keyed by all the source that they run on."""

import pytest

from analyzer.run import imports


@pytest.mark.parametrize(
    "statement",
    [
        "from analyzer.deep.bottom import LIMIT",
        "from analyzer.deep import (\n    other,\n    bottom,\n)",
        "import analyzer.deep.bottom as bottom",
        "def late():\n    from analyzer.deep.bottom import LIMIT",
        "try:\n    pass\nexcept OSError:\n    from analyzer.deep import bottom",
    ],
)
def test_a_change_to_anything_that_is_imported_changes_the_key(tmp_path, monkeypatch, statement):
    package = tmp_path / "analyzer"
    (package / "deep").mkdir(parents=True)
    monkeypatch.setattr(imports, "PACKAGE", package)
    (package / "top.py").write_text("from analyzer.middle import step\n")
    (package / "middle.py").write_text(statement)

    def key(limit, unrelated):
        (package / "deep/bottom.py").write_text(f"LIMIT = {limit}\n")
        (package / "unrelated.py").write_text(f"LIMIT = {unrelated}\n")
        return imports.source_digest.__wrapped__(package / "top.py")

    assert key(200, 1) == key(200, 2) != key(201, 1)
