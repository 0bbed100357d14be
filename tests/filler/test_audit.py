from dataclasses import replace

from paradigms.filler.api import audit
from paradigms.filler.data import Settings
from tests.filler.languages import cell, language


def test_a_mistyped_form_heads_the_list_and_a_variant_does_not():
    paradigms, past = language(), cell("V;PST")
    right = paradigms[4].forms[past][0]
    paradigms[4] = replace(paradigms[4], forms={**paradigms[4].forms, past: ("x" + right[1:],)})
    paradigms[6] = replace(
        paradigms[6], forms={**paradigms[6].forms, past: (*paradigms[6].forms[past], "fue")}
    )
    doubts = audit(paradigms, Settings())
    assert (doubts[0].key, doubts[0].cell, doubts[0].expected) == (paradigms[4].key, past, right)
    assert len(doubts) == sum(len(forms) for paradigm in paradigms for forms in paradigm.forms.values())
