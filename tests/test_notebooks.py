"""Each notebook runs in a kernel, at a small size, and shows its charts and its answer."""

import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
# Of the value that the last cell shows.
ANSWERS = {
    "crit-odds": "_ == 15",
    "melee-dice-pools": "5 < _ < 10",
    "blast-spread": "(_[5] - _[3]).max() > 0.1",
    "are-the-squads-fair": "_.set_index('roster').fair.idxmax() == 'generalists'",
    "price-a-new-unit": "_.battles[0] == 1000 and __import__('os').path.isfile('fight.html')",
}
HURRY = "battles = 1\nimport analyzer.analysis.pricing.prices as prices\nprices._SEARCH_ROUNDS = 0"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, here):
    book = nbformat.read(path, as_version=4)
    code = [cell for cell in book.cells if cell.cell_type == "code"]
    for cell in code:
        cell.source = HURRY if cell.metadata.get("tags") else cell.source
    book.cells.append(nbformat.v4.new_code_cell(f"assert {ANSWERS[path.stem]}"))
    environment = os.environ | {"IPYTHONDIR": str(here), "JUPYTER_RUNTIME_DIR": str(here)}
    NotebookClient(book, kernel_name="python3", timeout=600).execute(env=environment)
    shown = [output.data for cell in code for output in cell.outputs if "data" in output]
    charts = sum(".chart(" in cell.source for cell in code)
    assert sum("image/png" in data for data in shown) >= charts
    assert all("image/png" in data for data in shown if "Figure size" in data["text/plain"])
