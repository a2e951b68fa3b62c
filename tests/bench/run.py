#!/usr/bin/env python3
"""Times every feature through the command line and the real window, beside its peer, and prints Markdown.

The data is generated once into --data (about 13 GB). --peers names a Python that has pycocotools, torchvision,
Pillow, imagehash and pandas; without it the peers are left out. The window parts need a display or xvfb-run.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
CROP = "resize(256), center_crop(224)"


@dataclass
class Job:
    part: str
    title: str
    # The first argument after the command names the data. OUT stands for a new folder.
    command: list[str]
    peer: str = ""
    is_cold: bool = False


def subset(data: str) -> list[str]:
    return ["export", data, "OUT", "--where", "class = person", "--images", "none"]


def evaluation(data: str) -> list[str]:
    return ["eval", data, "--predictions", f"{data}-results.json"]


JOBS = [
    Job("small", "`info`, the COCO sample", ["info", str(ROOT / "resources/samples/coco")]),
    Job("official", "`info`, COCO", ["info", "coco"], "open_coco coco"),
    Job("official", "`info`, CelebA", ["info", "celeba"], "open_celeba celeba"),
    Job("official", "`info`, 17,125 VOC files", ["info", "voc"], "open_voc voc"),
    Job("official", "`info`, WIDER FACE", ["info", "widerface"], "open_widerface widerface"),
    Job("official", "`info`, 118,000 YOLO files", ["info", "yolo"]),
    Job("official", "`info`, a folder of 200,000 images", ["info", "imagefolder"], "open_imagefolder imagefolder"),
    Job("official", "`info`, the same as a zip", ["info", "imagefolder.zip"]),
    Job("official", "`info`, a million rows of 30 columns", ["info", "table"], "open_table table"),
    Job("official", "`list --json`, COCO", ["list", "coco", "--json"]),
    Job("official", "`stats`, COCO", ["stats", "coco"]),
    Job("official", "`tag`, the people of COCO", ["tag", "coco", "keep", "--where", "class = person"]),
    Job("official", "`render`, a contact sheet of COCO", ["render", "coco", "OUT.png", "--limit", "60"]),
    Job("official", "`render`, 400 thumbnails", ["render", "coco-photos", "OUT.jpg", "--limit", "400"]),
    Job("official", "`render`, the same from a zip", ["render", "coco-photos.zip", "OUT.jpg", "--limit", "400"]),
    Job("official", "`check`, CelebA", ["check", "celeba"]),
    Job("official", "`check`, COCO", ["check", "coco"], "open_coco coco"),
    Job("official", "`check --pixels`, 2,000 photos", ["check", "coco-photos", "--pixels"], "scan coco-photos"),
    Job("official", "`export`, the people of COCO", subset("coco"), "export_coco coco OUT"),
    Job("official", "`export`, copying 2,000 photos", ["export", "coco-photos", "OUT"], "copy coco-photos OUT"),
    Job(
        "official",
        "`export`, cropping 2,000 photos",
        ["export", "coco-photos", "OUT", "--transform", CROP],
        "export_crops coco-photos OUT",
    ),
    Job("official", "`eval`, val2017 size", evaluation("coco-val"), "evaluate coco-val coco-val-results.json"),
    Job("shapes", "`eval`, 500,000 detections", evaluation("coco-detections")),
    Job("shapes", "`info`, indented COCO", ["info", "coco-indented"]),
    Job("shapes", "`info`, annotations first and text ids", ["info", "coco-reordered"]),
    Job("shapes", "`check`, all shapes as masks", ["check", "coco-masks"]),
    Job("shapes", "`check`, 2,000 objects an image", ["check", "coco-crowded"]),
    Job("shapes", "`info`, COCO from a cold page cache", ["info", "coco"], is_cold=True),
]
JOBS += [
    Job("tenfold", f"{job.title}, × 10", [re.sub(r"^(coco|celeba)(-val)?", r"\g<0>-x10", word) for word in job.command])
    for job in JOBS
    if job.part == "official" and job.command[1] in ("coco", "coco-val", "celeba")
]

WINDOW = [
    ("small", [str(ROOT / "resources/samples/coco"), "filter", "transform"]),
    ("official", ["coco", "browse", "filter", "transform", "export=OUT"]),
    ("official", ["celeba", "browse", "filter"]),
    ("official", ["coco", "kernels"]),
    ("official", ["coco-photos", "browse", "scan"]),
    ("official", ["coco-photos.zip", "browse"]),
    ("official", ["coco-val", "predict=coco-val-results.json"]),
    ("shapes", ["coco-detections", "predict=coco-detections-results.json"]),
    ("shapes", ["coco-crowded", "browse"]),
    ("shapes", ["coco-12mp", "browse", "transform"]),
    ("shapes", ["coco-24mp", "browse"]),
    ("tenfold", ["coco-x10", "browse", "filter", "transform", "export=OUT"]),
    ("tenfold", ["coco-val-x10", "predict=coco-val-x10-results.json"]),
    ("tenfold", ["celeba-x10", "browse", "filter"]),
    ("memory", ["celeba", "scroll-far"]),
]


def generate(name: str) -> None:
    if Path(name).exists():
        return
    if name.endswith(".zip"):
        generate(name[:-4])
        # In a process of its own: children inherit the peak memory of this one.
        subprocess.run([sys.executable, "-m", "zipfile", "-c", f"../{name}", "."], cwd=name[:-4], check=True)
    else:
        kind, _, scale = name.partition("-x")
        subprocess.run([BUILD / "proofsheet-generate", kind, name, scale or "1"], check=True)


def forget_pages(folder: str) -> None:
    for file in Path(folder, "annotations").iterdir():
        with file.open("rb") as opened:
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def run(command: list[str], keeps_output: bool) -> tuple[float, float, str]:
    """Seconds, peak megabytes and output, with empty user folders."""
    with tempfile.TemporaryDirectory(dir=".") as scratch, tempfile.TemporaryFile("w+") as output:
        home = str(Path(scratch).resolve())
        environment = {**os.environ, "XDG_CACHE_HOME": home, "XDG_DATA_HOME": home}
        command = [word.replace("OUT", f"{home}/out") for word in command]
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output if keeps_output else subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(f"failed: {command}")
        output.seek(0)
        return seconds, usage.ru_maxrss / 1024, output.read()


def growth(known: dict[str, tuple[float, float]], name: str, duration: float, memory: float) -> str:
    """For work at ten times the size, how its time and memory compare with those at the official size."""
    known[name] = duration, memory
    before = known.get(name.replace("-x10", "")) if "-x10" in name else None
    return f"{duration / max(before[0], 0.01):.1f}, {memory / before[1]:.1f}" if before else ""


def time_commands(parts: list[str], peers: str | None) -> None:
    print("| Command | Time | Memory | Peer | Its memory | Times faster | Growth |\n|---|--:|--:|--:|--:|--:|--:|")
    ours: dict[str, tuple[float, float]] = {}
    theirs: dict[str, tuple[float, float]] = {}
    for job in (job for job in JOBS if job.part in parts):
        generate(job.command[1])
        runs = []
        for _ in range(5):
            if job.is_cold:
                forget_pages(job.command[1])
            runs.append(run([str(BUILD / "proofsheet"), *job.command], False))
        seconds, memory, _ = min(runs)
        peer = "| | |"
        if peers and job.peer:
            if job.peer not in theirs:
                command = [peers, str(ROOT / "tests/bench/peers.py"), *job.peer.split()]
                theirs[job.peer] = min((float(text), size) for _, size, text in (run(command, True) for _ in range(2)))
            their_seconds, their_memory = theirs[job.peer]
            peer = f"{their_seconds:.2f} s | {their_memory:,.0f} MB | {their_seconds / seconds:.1f} |"
        grown = growth(ours, " ".join(job.command) + "cold" * job.is_cold, seconds, memory)
        print(f"| {job.title} | {seconds:.3f} s | {memory:,.0f} MB | {peer} {grown} |", flush=True)


def time_window(parts: list[str], peers: str | None) -> None:
    display = [] if "DISPLAY" in os.environ else ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"]
    print("\n| Data | Action | Median ms | Slowest ms | Longest stall ms | Peak MB | Growth |")
    print("|---|---|--:|--:|--:|--:|--:|")
    ours: dict[str, tuple[float, float]] = {}
    for arguments in (arguments for part, arguments in WINDOW if part in parts):
        generate(arguments[0])
        # Once to fill the page cache.
        run([str(BUILD / "proofsheet"), "info", arguments[0], "--where", "has_image"], False)
        for line in run([*display, str(BUILD / "proofsheet-bench"), *arguments], True)[2].splitlines():
            cells = [Path(arguments[0]).name, *line.split("\t")]
            grown = growth(ours, " ".join(cells[:2]), float(cells[2]), float(cells[5]))
            print("|", " | ".join([*cells, grown]), "|", flush=True)
    if peers and "official" in parts:
        seconds = float(run([peers, str(ROOT / "tests/bench/peers.py"), "transform", "coco-photos"], True)[2])
        print(f"| torchvision | 1,000 transforms on one core | {seconds * 1e6:.0f} | | | | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT / "build/bench-data")
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--parts", default="small,official,shapes,tenfold,memory")
    parser.add_argument("--only", choices=["commands", "window"])
    parser.add_argument(
        "--also",
        metavar="DATASET",
        nargs="*",
        default=[],
        type=os.path.abspath,
        help="real datasets to time as small ones",
    )
    options = parser.parse_args()
    for path in options.also:
        JOBS.extend(Job("small", f"`{verb}`, {Path(path).name}", [verb, path]) for verb in ("info", "check"))
        WINDOW.append(("small", [path, "browse"]))
    options.data.mkdir(parents=True, exist_ok=True)
    os.chdir(options.data)
    if options.only != "window":
        time_commands(options.parts.split(","), options.peers)
    if options.only != "commands":
        time_window(options.parts.split(","), options.peers)


if __name__ == "__main__":
    main()
