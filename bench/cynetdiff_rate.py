"""Times CyNetDiff's batch loop. Arguments: GRAPH MODEL WEIGHTS RUNS SEED..."""

import json
import sys
import time

import numpy as np
from cynetdiff.models import IndependentCascadeModel, LinearThresholdModel

path, model, weights, runs, *seeds = sys.argv[1:]
rows = np.loadtxt(path, dtype=np.uint32)
nodes, arcs = int(rows[0, 0]), rows[1:]
arcs = arcs[np.argsort(arcs[:, 0], kind="stable")]
starts = np.searchsorted(arcs[:, 0], np.arange(nodes)).astype(np.uint32)
heads = np.ascontiguousarray(arcs[:, 1])
by_degree = (1 / np.bincount(heads, minlength=nodes)[heads]).astype(np.float32)
if model == "lt":
    peer = LinearThresholdModel(starts, heads, influence=by_degree)
elif weights == "degree":
    peer = IndependentCascadeModel(starts, heads, activation_probs=by_degree)
else:
    peer = IndependentCascadeModel(starts, heads, activation_prob=float(weights))

start = time.perf_counter()
mean = peer.compute_marginal_gains([int(seed) for seed in seeds], [], int(runs))[0]
print(json.dumps({"rate": int(runs) / (time.perf_counter() - start), "mean": mean}))
