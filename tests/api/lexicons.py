import tempfile
from pathlib import Path

from lexicon.formats.source import Source
from lexicon.transfer.importing import import_files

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
