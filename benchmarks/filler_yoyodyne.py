"""Times Yoyodyne's pointer-generator LSTM and Lexwright on the same tasks, one after the other.

    python benchmarks/filler_yoyodyne.py ../shared --yoyodyne VENV/bin/yoyodyne

Yoyodyne 0.5.27 goes in an environment of its own. Both are scored by the data's `bin/check`. Yoyodyne
runs on one thread and Lexwright on up to two. `cpu_seconds` covers every process that a system starts.
"""

import argparse
import gzip
import json
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

LANGUAGES = ("spanish", "german", "russian")
ENCODER = {
    "class_path": "yoyodyne.models.modules.LSTMEncoder",
    "init_args": {"embedding_size": 300, "hidden_size": 100, "dropout": 0.3},
}
MODEL = {
    "class_path": "yoyodyne.models.PointerGeneratorLSTMModel",
    "init_args": {
        "source_encoder": ENCODER,
        "features_encoder": ENCODER,
        "embedding_size": 300,
        "decoder_hidden_size": 100,
        "decoder_dropout": 0.3,
        "optimizer": {"class_path": "torch.optim.Adam", "init_args": {"lr": 0.001}},
    },
}
EARLY_STOPPING = {
    "class_path": "lightning.pytorch.callbacks.EarlyStopping",
    "init_args": {"monitor": "val_accuracy", "mode": "max", "patience": 10},
}


def run(*command: str | Path) -> str:
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "WANDB_MODE": "disabled"}
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def write_rows(path: Path, rows: list[list[str]]) -> str:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


def run_yoyodyne(program: Path, check: Path, task: Path) -> str:
    lines = gzip.decompress((task / "given.tsv.gz").read_bytes()).decode().splitlines()
    rows = [line.split("\t") for line in lines if line]
    known = [row for row in rows if row[1]]
    wanted = [[lemma, lemma, features] for lemma, form, features in rows if not form]
    random.Random(0).shuffle(known)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = {
            "train": write_rows(folder / "train.tsv", known[len(known) // 10 :]),
            "val": write_rows(folder / "val.tsv", known[: len(known) // 10]),
            "predict": write_rows(folder / "wanted.tsv", wanted),
            "features_col": 3,
            "batch_size": 32,
            "model_dir": name,
        }
        trainer = {"max_epochs": 60, "callbacks": [EARLY_STOPPING], "enable_progress_bar": False}
        config = folder / "config.yaml"
        settings = {
            "seed_everything": 0,
            "data": data,
            "model": MODEL,
            "trainer": {**trainer, "default_root_dir": name},
            "checkpoint": {"monitor": "val_accuracy", "mode": "max"},
            "prediction": {"path": str(folder / "forms.txt")},
        }
        config.write_text(json.dumps(settings))
        run(program, "fit", "--config", config)
        run(program, "predict", "--config", config, "--ckpt_path", next(folder.rglob("*.ckpt")))
        forms = (folder / "forms.txt").read_text(encoding="utf-8").splitlines()
        answers = [[row[0], row[2], form, "1"] for row, form in zip(wanted, forms, strict=True)]
        header = ["lemma", "features", "form", "confidence"]
        return run(check, task, "--suggestions", write_rows(folder / "out.tsv", [header, *answers]))


def measure(system: Callable[[], str]) -> dict[str, object]:
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall, cpu = time.monotonic(), cpu_seconds()
    figures = json.loads(system())
    return {
        **figures,
        "seconds": round(time.monotonic() - wall, 1),
        "cpu_seconds": round(cpu_seconds() - cpu, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with bin/check and data/tasks")
    parser.add_argument("--yoyodyne", type=Path, help="the yoyodyne program; without it, only Lexwright runs")
    parser.add_argument("--peer-only", action="store_true", help="leave Lexwright out")
    options = parser.parse_args()
    check = options.shared / "bin/check"
    for language in LANGUAGES:
        task = options.shared / f"data/tasks/lemma-only/{language}-medium"
        systems: dict[str, Callable[[], str]] = {}
        if options.yoyodyne:
            systems["yoyodyne"] = partial(run_yoyodyne, options.yoyodyne, check, task)
        if not options.peer_only:
            systems["lexwright"] = partial(run, check, task)
        for name, system in systems.items():
            print(json.dumps({"system": name, **measure(system)}), flush=True)


if __name__ == "__main__":
    main()
