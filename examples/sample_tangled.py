"""Samples a problem from `gadgetry tangled export`, for `gadgetry tangled score --samples`.

Usage: python3 sample_tangled.py problem.json > samples.json
"""

import json
import sys
from pathlib import Path

import dimod

problem = dimod.BinaryQuadraticModel.from_serializable(json.loads(Path(sys.argv[1]).read_bytes()))
# Any dimod sampler will do here, such as one for D-Wave's hardware.
samples = dimod.SimulatedAnnealingSampler().sample(problem, num_reads=1000, num_sweeps=16)
json.dump(samples.aggregate().to_serializable(), sys.stdout)
