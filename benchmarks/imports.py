"""How long does an import take? `python benchmarks/imports.py CATALOGUE.cat`.

It gives the command's CPU time against that of `rosters urban`, and then the same for a catalogue
with ten copies of every entry. The catalogue's linked files must be in its folder.
"""

import argparse
import copy
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lxml import etree

TIMES = 10
_LISTS = ("selectionEntries", "sharedSelectionEntries", "sharedSelectionEntryGroups", "entryLinks")


def seconds_of(*words: object) -> float:
    """The least CPU time of three runs of a command."""
    times = []
    for _run in range(3):
        before = os.times()
        command = [Path(sys.executable).with_name("analyzer"), *map(str, words)]
        subprocess.run(command, check=True, capture_output=True)
        after = os.times()
        times.append(sum(after[2:4]) - sum(before[2:4]))
    return min(times)


def enlarge(path: Path) -> None:
    """Add copies of all the catalogue's entries, with ids of their own."""
    tree = etree.parse(path)
    lists = [child for child in tree.getroot() if etree.QName(child).localname in _LISTS]
    ids = {node.get("id") for each in lists for node in each.iter()} - {None}
    for each in lists:
        for entry in list(each):
            for n in range(1, TIMES):
                twin = copy.deepcopy(entry)
                for node in twin.iter():
                    node.attrib.update({k: f"{v}-{n}" for k, v in node.items() if v in ids})
                each.append(twin)
    tree.write(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", type=Path)
    catalogue = parser.parse_args().catalogue
    usual = seconds_of("rosters", "urban")
    with tempfile.TemporaryDirectory() as scratch:
        file = shutil.copytree(catalogue.parent, Path(scratch, "files")) / catalogue.name
        command = ("import", file, "--out", Path(scratch, "out.yaml"), "--force")
        small = seconds_of(*command)
        file.chmod(0o600)
        enlarge(file)
        large = seconds_of(*command)
    print(f"rosters urban: {usual:.2f} s")
    print(f"import: {small:.2f} s, which is {small / usual:.1f} times that")
    print(f"{TIMES} times the size: {large:.2f} s, which is {large / small:.1f} times the import")


if __name__ == "__main__":
    main()
