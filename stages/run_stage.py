"""`python -m stages.run_stage MODULE` runs a stage of dvc.yaml, and records what it began with.

The stage is given the params that dvc.yaml lists for it and no others. It is imported last:
that takes seconds, in which Ctrl-C must end in one message too.
"""

import sys
from dataclasses import replace
from importlib import import_module

from .runtime import allocator, errors


def run_stage(module: str) -> None:
    from .params.reading import Params
    from .records import paths, storage
    from .runtime import graph, inputs, locks, units
    from .runtime.processes import stop_with_dvc
    from .runtime.sources import AT_START, Sources

    stop_with_dvc()
    stage = next((each for each in graph.stages().values() if each.module == module), None)
    if stage is None:
        raise errors.UserError(f"{paths.GRAPH} has no stage that runs {module}")
    with locks.shared(paths.DATA_LOCK):
        params = Params.load()
        began = inputs.as_they_stand(stage, params, AT_START)
        versions = inputs.installed_versions(stage, AT_START)
        whole = paths.PARAMS in stage.deps
        import_module(module).main(params if whole else params.only([*stage.params, "launch"]))

        # DVC will record the inputs as they stand now, so they must be the same.
        now = inputs.as_they_stand(stage, Params.load(), Sources())
        if change := next(inputs.changes(began, now), None):
            raise errors.UserError(
                f"{change} while `{stage.name}` ran, so its results are not recorded. Run again; "
                "the work that it finished is kept."
            )
        if (path := paths.provenance(stage.name)) in stage.outs:
            storage.write(path, replace(began, versions=versions, units=units.used))


if __name__ == "__main__":
    allocator.restart_tuned()
    errors.run(lambda: run_stage(sys.argv[1]))
