#!/bin/bash
# Runs a solver over a suite as a Slurm array, one shard to a task:
#   sbatch --wait --array=1-8 examples/bench.sbatch suite 'depqbf {}' results 8
#   gadgetry merge results
# The last argument is the number of shards. To run a failed task again, change only the array:
#   sbatch --wait --array=3 examples/bench.sbatch suite 'depqbf {}' results 8
#SBATCH --job-name=gadgetry-bench
#SBATCH --cpus-per-task=1

suite=${1:?} solver=${2:?} results=${3:?} shards=${4:-}

# Without that number, it is taken from the shards that have begun, or else from the size of the array.
for begun in "$results"/results.*-of-*.{json,journal}; do
    if [ -z "$shards" ] && [ -e "$begun" ]; then
        shards=${begun##*-of-}
        shards=${shards%.*}
    fi
done

gadgetry bench --solver="$solver" --output="$results" --threads 1 \
    --shard "$SLURM_ARRAY_TASK_ID/${shards:-$SLURM_ARRAY_TASK_COUNT}" -- "$suite"
# Undecided runs and wrong answers are results, which `merge` reports. Only the rest fails the task.
case $? in 0 | 1 | 3) exit 0 ;; *) exit 1 ;; esac
