"""The pipeline: one module or subpackage per DVC stage, beside the few that stages share."""
