"""Runs one kagg job on Spark: spark-submit driver.py FOLDER.

Node does all the reading and combining. This only checks that each byte range starts where the one before it ended,
and shuffles frames whose payloads it cannot read. protocol.ts describes the files and the frames.
"""

import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from pyspark import SparkContext, SparkFiles, StorageLevel

# A format rather than a Struct, which Spark could not pickle for the executors.
HEADER = "<iiiQ"
REPORT = -1
REJECTS = -2
PART_COUNT = 64
FETCH_BYTES = 32 * 2**20
NO_NODE = {
    "kind": "data",
    "reason": "a Spark executor has no Node.js",
    "hint": "install Node.js 20.19 or later on each executor, or name it with --spark-conf spark.executorEnv.KAGG_NODE=PATH",
}


def write_frames(file, frames):
    for key, payload in frames:
        file.write(struct.pack(HEADER, *key, len(payload)))
        file.write(payload)


def run_node(submitting_node, args, frames=()):
    """Yields a task's frames as ((part, task, number), payload). If Node dies, Spark tries the task again."""
    named = os.environ.get("KAGG_NODE")
    node = shutil.which(named) if named else shutil.which(submitting_node) or shutil.which("node")
    if node is None:
        yield (REPORT, int(args[1]), 0), json.dumps({"start": None, "next": None, "problem": NO_NODE}).encode()
        return
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as result:
        write_frames(source, frames)
        source.flush()
        files = [SparkFiles.get("spark-task.cjs"), SparkFiles.get("job.json")]
        command = [node, *files, str(result.fileno()), *args]
        subprocess.run(command, stdin=source, stdout=sys.stderr, pass_fds=[result.fileno()], check=True)
        result.seek(0)
        for header in iter(lambda: result.read(struct.calcsize(HEADER)), b""):
            part, task, number, length = struct.unpack(HEADER, header)
            yield (part, task, number), result.read(length)


def opens_input(tasks, index):
    return index == 0 or tasks[index - 1]["input"] != tasks[index]["input"]


def check_chain(tasks, reports, tried):
    """Returns the tasks to run again with their true starts, and how many tasks count if there are none."""
    starts = {}
    expected = None
    for index, task in enumerate(tasks):
        if opens_input(tasks, index):
            expected = task["start"]
        if expected is not None and expected >= task["end"] and tried.get(index) != expected:
            # A record that began earlier covers this whole range, so there is nothing to run.
            reports[index] = {"start": expected, "next": expected, "lines": 0}
            tried[index] = expected
        report = reports[index]
        if expected is not None and expected not in (report["start"], tried.get(index)):
            starts[index] = expected
            expected = None
        elif "problem" in report and not starts:
            return starts, index + 1
        else:
            expected = report["next"]
    return starts, len(tasks)


def run_maps(context, job):
    """Runs every range from a guess, and again until each start is confirmed. Returns the reports and the frames."""
    tasks, node = job["tasks"], job["node"]
    reports, tried, rounds = {}, {}, []
    starts = {index: task["start"] if opens_input(tasks, index) else "guess" for index, task in enumerate(tasks)}
    while starts:
        work = context.parallelize(list(starts.items()), len(starts))
        frames = work.flatMap(lambda item: run_node(node, ["map", str(item[0]), str(item[1])]))
        frames.persist(StorageLevel.DISK_ONLY)
        made = {key[1]: json.loads(payload) for key, payload in frames.filter(lambda f: f[0][0] == REPORT).collect()}
        reports.update(made)
        tried.update(starts)
        rounds.append((frames, made))
        starts, count = check_chain(tasks, reports, tried)

    def confirmed(frames, made):
        kept = {index for index, report in made.items() if reports[index] is report}
        return frames.filter(lambda frame: frame[0][0] != REPORT and frame[0][1] in kept)

    return [reports[index] for index in range(count)], context.union([confirmed(*each) for each in rounds])


def fetch(context, frames):
    """Yields all frames, a few at a time, so that the driver's heap need not hold a whole partition."""
    lengths = frames.map(lambda frame: len(frame[1])).glom().collect()
    for partition, own in enumerate(lengths):
        start = held = 0
        for end, length in enumerate(own, 1):
            held += length
            if held >= FETCH_BYTES or end == len(own):
                yield from context.runJob(frames, lambda each: islice(each, start, end), [partition])
                start, held = end, 0


def main(folder):
    job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
    node = job["node"]
    with SparkContext(appName="kagg") as context:
        for name in ("spark-task.cjs", "job.json"):
            context.addFile(str(folder / name))
        reports, frames = run_maps(context, job)
        with open(folder / "frames", "wb") as file:
            if "problem" not in reports[-1]:
                # Bad rows get a reducer of their own, which only passes them on.
                reducers = min(PART_COUNT, max(context.defaultParallelism, len(reports)))
                reducer_of = lambda key: reducers if key[0] == REJECTS else key[0] % reducers
                shuffled = frames.partitionBy(reducers + 1, reducer_of)
                reduce = lambda index, own: own if index == reducers else run_node(node, ["reduce", "0"], own)
                merged = shuffled.mapPartitionsWithIndex(reduce).persist(StorageLevel.DISK_ONLY)
                write_frames(file, fetch(context, merged))
    (folder / "reports.json").write_text(json.dumps(reports), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
