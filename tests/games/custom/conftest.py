import textwrap

import pytest
import yaml


@pytest.fixture
def own(tmp_path):
    """Writes a ruleset from YAML text, keys, or both."""

    def write(text="", **keys):
        path = tmp_path / "mine.yaml"
        more = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True) if keys else ""
        path.write_text(f"format: 1\ngame: custom\n{textwrap.dedent(text).lstrip()}{more}", "utf-8")
        return path

    return write
