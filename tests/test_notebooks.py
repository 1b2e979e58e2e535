"""Each notebook runs, at a small size, and comes to the answer that its text promises."""

import ast
import json
from pathlib import Path

import matplotlib
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"
ANSWERS = {
    "crit-odds": lambda defence: defence == 15,
    "melee-dice-pools": lambda dice: 5 < dice < 10,
    "blast-spread": lambda by_rep: (by_rep[5] - by_rep[3]).max() > 0.1,
    "are-the-squads-fair": lambda squads: squads.set_index("roster").fair.idxmax() == "generalists",
    "price-a-new-unit": lambda row: row.battles[0] == 1000 and Path("fight.html").is_file(),
}


@pytest.mark.usefixtures("hurried")
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    cells = [c for c in json.loads(path.read_text("utf-8"))["cells"] if c["cell_type"] == "code"]
    code = ["battles = 1" if c["metadata"].get("tags") else "".join(c["source"]) for c in cells]
    *steps, answer = ast.parse("\n".join(code)).body
    names = {}
    exec(compile(ast.Module(steps, []), path, "exec"), names)
    assert ANSWERS[path.stem](eval(ast.unparse(answer), names))
