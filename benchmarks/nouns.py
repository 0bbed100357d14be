"""Accuracy of the noun classifiers, as Markdown tables.

    python benchmarks/nouns.py ../shared/data

Runs without a database. The decision tree needs scikit-learn (the `benchmarks` extra).
"""

import argparse
import csv
import gzip
import json
import random
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier

from lexicon.calibration import calibration_error
from lexicon.formats.source import Source
from typology.classifier import bayes, z
from typology.classifier.figures import auc
from typology.classifier.signatures import gather
from typology.classifier.table import type_features
from typology.formats import conllu, profile_file
from typology.passages import passages
from typology.words import headword

FREQUENCIES = {"once": (1, 1), "2 to 10": (2, 10), "more": (11, np.inf)}
CURVE = (0, 25, 50, 100, 200, 400)
DRAWS = 5


@cache
def read_corpus(path):
    return list(passages(conllu.read(Source(path))))


def read_types(path):
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return {row["lemma"]: row["type"] for row in csv.DictReader(stream, delimiter="\t")}


class Task:
    def __init__(self, folder, corpora):
        settings = json.loads((folder / "task.json").read_text())
        self.name, self.profile = folder.name, profile_file.read(profile_file.locate(settings["profile"]))
        self.table = type_features(self.profile)
        self.given, answers = read_types(folder / "given.tsv.gz"), read_types(folder / "answers.tsv.gz")
        text = [part for name in settings["corpora"] for part in read_corpus(corpora / f"{name}.conllu.gz")]
        vocabulary = defaultdict(Counter)
        for passage in text:
            for (upos, lemma), count in passage.count("upos", "lemma"):
                if headword(lemma):
                    vocabulary[upos][headword(lemma).lower()] += count
        self.signatures = gather(enumerate(text, 1), self.profile.cues, vocabulary, [*self.given, *answers])
        self.rows, self.answers = self.numbered(answers)
        self.occurrences = self.signatures.occurrences[self.rows]

    def numbered(self, types):
        names = [row.name for row in self.profile.types]
        return [self.signatures.rows[lemma] for lemma in types], np.array([*map(names.index, types.values())])

    def bayes(self, lemmas):
        prediction = bayes.predict(
            self.profile, self.signatures, {lemma: [self.given[lemma]] for lemma in lemmas}
        )
        return prediction.types[self.rows], prediction.features[self.rows]

    def z(self):
        prediction = z.predict(self.profile, self.signatures)
        return prediction.types[self.rows], prediction.features[self.rows]

    def tree(self):
        """On the same cues' rates and the noun's frequency, with its leaf size chosen by cross-validation."""
        occurrences = self.signatures.occurrences[:, None]
        rates = np.hstack([self.signatures.fired / np.maximum(occurrences, 1), occurrences])
        rows, labels = self.numbered(self.given)
        sizes, folds = {"min_samples_leaf": [5, 10, 20, 40]}, KFold(5, shuffle=True, random_state=0)
        tree = GridSearchCV(DecisionTreeClassifier(random_state=0), sizes, cv=folds).fit(rates[rows], labels)
        types = np.zeros((len(self.rows), len(self.table)))
        types[:, tree.classes_] = tree.predict_proba(rates[self.rows])
        return types, types @ self.table

    def score(self, types, features):
        """Right type, mean AUC of mass, count and trans, that for nouns seen once, and calibration."""
        right, truth = types.argmax(axis=1) == self.answers, self.table[self.answers] > 0

        def mean_area(nouns):
            areas = [auc(features[nouns, column], truth[nouns, column]) for column in range(3)]
            return np.mean([area for area in areas if area is not None])

        areas = mean_area(slice(None)), mean_area(self.occurrences == 1)
        return 100 * right.mean(), *areas, calibration_error(types.max(axis=1), right)


def show(*cells):
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")


def heading(*cells):
    print()
    show(*cells)
    print("|---" * len(cells) + "|")


def compare(tasks):
    heading("Task", "Method", "Right type", "AUC", "AUC, seen once", "Calibration error")
    for task in tasks:
        show(
            task.name,
            "commonest type",
            100 * np.bincount(task.answers).max() / len(task.answers),
            50.0,
            50.0,
            "",
        )
        show("", "Z", *task.score(*task.z()))
        if task.given:
            show("", "decision tree", *task.score(*task.tree()))
        show("", "default", *task.score(*task.bayes(task.given)))


def precision_and_recall(task):
    heading(task.name, *(f"Seen {label}" for label in FREQUENCIES))
    said, truth = task.bayes(task.given)[1] > 0.5, task.table[task.answers] > 0
    for column, feature in enumerate(task.profile.features):
        cells = []
        for least, most in FREQUENCIES.values():
            band = (task.occurrences >= least) & (task.occurrences <= most)
            yes, true = said[band, column], truth[band, column]
            shares = [
                f"{100 * (yes & true).sum() / some.sum():.0f}" if some.any() else "–" for some in (yes, true)
            ]
            cells.append(f"{' / '.join(shares)} ({true.sum()})")
        show(feature.name, *cells)


def learning_curve(task):
    def point(size):
        draws = range(DRAWS if 0 < size < len(task.given) else 1)
        scores = [
            task.score(*task.bayes(random.Random(seed).sample(sorted(task.given), size))) for seed in draws
        ]
        return "{:.1f} / {:.1f}".format(*np.mean(scores, axis=0))

    show(task.name, *map(point, CURVE), f"{point(len(task.given))} ({len(task.given):,})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tasks = [Task(folder, data / "corpora") for folder in sorted((data / "tasks" / "nouns").iterdir())]
    warm = [task for task in tasks if task.given]
    compare(tasks)
    for task in warm:
        precision_and_recall(task)
    heading("Reviewed nouns", *CURVE, "all")
    for task in warm:
        learning_curve(task)


if __name__ == "__main__":
    main()
