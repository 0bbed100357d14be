import tempfile
from pathlib import Path

from lexicon import batches
from lexicon.batches import basis
from lexicon.changes import last_change
from lexicon.formats.source import Source
from lexicon.models import Batch
from lexicon.transfer.importing import import_files
from typology.settling import entries_by_noun

TDL = """\
; Fear of something.
temor_n := n_pp_c_native_le &
  [ STEM < "temor" >,
    SYNSEM.LKEYS.KEYREL.PRED "_temor_n_rel" ].

canción_n := n_-_c_native_le &
  [ STEM < "canción" >,
    SYNSEM.LKEYS.KEYREL.PRED "_canción_n_rel" ].
"""


def load(language, name, text, format=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text)
        return import_files(language, None, [Source(path)], format)


def propose(language, model, kind, rows):
    """Show a batch of noun proposals. Each row has at least a lemma and a type."""
    batch = Batch.objects.create(language=language, kind=kind, model="test 1", as_of=last_change(language))
    for row in rows:
        usual = {"confidence": 0.8, "frequency": 5, "prepositions": [], "ranking": [[row["type"], 0.8]]}
        usual |= {"features": [["mass", 0.9]], "evidence": [["bare object", 3, 0.2, "mass", 0.3, None]]}
        if "entry" in row:
            usual["basis"] = basis(entries_by_noun(row["entry"].lexeme.entries.all())[row["lemma"]])
        model.objects.create(batch=batch, **usual | row)
    batches.activate(batch)
