#!/bin/sh
# One task of a job array: a shard of a sweep. After the folder come the words for `voxnav bench`.
#
#     sbatch --array=1-16 --time=24:00:00 sweep.sh FOLDER LEVEL... [FLAGS]
#
# A task that is requeued, or submitted again after its time ran out, goes on from where it was. To submit only some
# tasks again, give the number of shards too: SHARDS=16 sbatch --array=3,7 ...
# VOXNAV names the command if it is not on the PATH. docs/long-runs.md shows how to merge.
#
#SBATCH --job-name=voxnav
#SBATCH --output=voxnav-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
# A neighbour on the node would disturb the times.
#SBATCH --exclusive
set -eu

: "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}"
folder=${1:?give a folder for the shards}
shift
exec "${VOXNAV:-voxnav}" bench -o "$folder/shard-$SLURM_ARRAY_TASK_ID" --resume \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" "$@"
