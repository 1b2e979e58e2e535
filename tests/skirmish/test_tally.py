import numpy as np

from analyzer.skirmish.tally import Tally, swapped


def test_every_column_of_a_side_changes_seats_and_no_other_does():
    turned = dict(zip(Tally.__members__, swapped(np.array([list(Tally)]))[0], strict=True))
    for name, column in turned.items():
        other = {"WINS": "LOSSES", "LOSSES": "WINS"}.get(name)
        words = [{"A": "B", "B": "A"}.get(word, word) for word in name.split("_")]
        assert Tally(column).name == (other or "_".join(words))
