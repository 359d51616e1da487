"""Stage `contrasts`: the probing study's means over tasks, with paired intervals."""
