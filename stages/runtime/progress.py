"""DVC's account of a run, told as "stage 4 of 13" with the time that is left."""

import re
from dataclasses import dataclass, field

_STARTED = re.compile(r"(Running stage|Stage) '(\w+)'(:| is cached)")
_CHATTER = re.compile(
    r"$|> python |.* didn't change, skipping|(Updat|Generat)ing lock file|Verifying data sources"
    r"|To track the changes|\s+git add |To enable auto staging|\s+dvc config core|Use `dvc push`"
    r"|Data and pipelines are up to date"
)


def duration(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    minutes = round(seconds / 60)
    count, unit = (minutes, "minute") if minutes < 120 else (round(minutes / 60), "hour")
    return f"about {count:,} {unit}{'s' * (count > 1)}"


@dataclass
class Progress:
    stages: list[str]  # all of this run, in the order in which they are reached
    seconds: dict[str, float] = field(default_factory=dict)  # of those that are expected to run

    def tell(self, line: str) -> None:
        """Print a line of DVC's output as it should be shown, if at all."""
        if (started := _STARTED.match(line)) and (name := started[2]) in self.stages:
            at = self.stages.index(name)
            left = sum(self.seconds.get(stage, 0) for stage in self.stages[at:])
            said = f"Running stage '{name}'" if started[3] == ":" else f"Stage '{name}' is cached"
            time = f", {duration(left)} left" if self.seconds else ""
            print(f"{said}: stage {at + 1} of {len(self.stages)}{time}", flush=True)
        elif not _CHATTER.match(line.rstrip()):
            print(line.rstrip(), flush=True)
