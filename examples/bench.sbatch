#!/bin/bash
# Runs a solver over a suite as a Slurm array, one shard to a task:
#   sbatch --wait --array=1-8 examples/bench.sbatch suite 'depqbf {}' results
#   gadgetry merge results
#SBATCH --job-name=gadgetry-bench
#SBATCH --cpus-per-task=1

gadgetry bench "$1" --solver "$2" -o "$3" --threads 1 --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
# Undecided runs and wrong answers are results, which `merge` reports. Only the rest fails the task.
case $? in 0 | 1 | 3) exit 0 ;; *) exit 1 ;; esac
