"""A stand-in for NameTag's REST API, with its faults."""

import json
from urllib.parse import parse_qs


class StandIn:
    """Each run of capitalised words is an entity, with each of its words nested inside it."""

    def __init__(self, faults=(), most_bytes=10**9):
        self.faults, self.most_bytes, self.answered, self.refused = list(faults), most_bytes, 0, 0

    def __call__(self, path, body):
        if len(body) > self.most_bytes:
            self.refused += 1
            return 413, b"too large"
        form = {key: values[0] for key, values in parse_qs(body.decode()).items()}
        assert (form["input"], form["output"]) == ("vertical", "vertical")
        rows, run = [], []
        for number, word in enumerate(form["data"].split("\n"), 1):
            if word[:1].isupper():
                run.append(number)
                rows.append(f"{number}\tpf\t{word}\n")
            elif run:
                rows.append(f"{','.join(map(str, run))}\tP\tname\n")
                run = []
        reply = json.dumps({"model": form["model"], "result": "".join(rows)}).encode()
        fault = self.faults.pop(0) if self.faults else None
        self.answered += fault is None
        return {
            None: (200, reply),
            "error": (500, b"busy"),
            "invalid": (200, reply[:-5]),
            "cut": (200, reply[:-5], len(reply)),
        }[fault]
