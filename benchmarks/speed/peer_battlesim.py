# /// script
# dependencies = ["battlesim==0.3.7"]
# ///
"""Times battlesim, which is GPL, in an environment and a process of its own.

For each line "MODELS CALLS K" on stdin, it prints the CPU seconds of one battle.
"""

import sys
import time

import battlesim
import numpy as np

for line in sys.stdin:
    models, calls, k = map(int, line.split())
    np.random.seed(1)  # how long a battle lasts depends much on the deployment
    battle = battlesim.Battle(use_tqdm=False)
    clones = battlesim.Composite("Clone Trooper", models, battlesim.Sampling("normal", 10.0, 2.0))
    battle.create_army([battlesim.Composite("B1 battledroid", models), clones])
    start = time.process_time()
    fought = sum(len(battle.simulate_k(k)) for _ in range(calls))
    print((time.process_time() - start) / fought, flush=True)
