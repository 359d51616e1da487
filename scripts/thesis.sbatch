#!/usr/bin/env bash
# Run a workspace through Apptainer on one node's GPUs: sbatch thesis.sbatch IMAGE WORKSPACE
# Shortly before its time is up the job queues itself again, and then goes on from the saved state.
# Options on sbatch's command line replace these, and APPTAINER_* variables set Apptainer's.
#SBATCH --job-name=cipherlens
#SBATCH --gres=gpu:4
#SBATCH --cpus-per-task=16
#SBATCH --mem=64G
#SBATCH --time=2-00:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
image=${1:?name the image} workspace=${2:?name the workspace}

trap 'scontrol requeue "$SLURM_JOB_ID"; wait' USR1
apptainer run --nv --bind "$workspace:/out" "$image" dvc repro &
wait $!
