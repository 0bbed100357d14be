import pytest

from lexicon.errors import Refusal
from lexicon.transfer.exporting import export

FORMS = """casa\tcasa\tN;FEM;SG
casar\tcasa\tV;IND;PRS;3;SG
casar\tcasa\tV;POS;IMP;2;SG
casar\tcasada\tV.PTCP;PST;FEM;SG
casar\tcasábamos\tV;IND;PST;1;PL;IPFV
casar\tno cases\tV;NEG;IMP;2;SG
Papa\tPapa\tN;MASC;SG
papa\tpapa\tN;SG
ya\tya\tADV;POS
"""


def test_each_form_has_one_line_with_all_its_analyses(srg, load, exported):
    load(srg, "a.tsv", FORMS)
    assert exported(srg, "freeling").splitlines() == [
        *("<IndexType>", "DB_MAP", "</IndexType>", "<Entries>"),
        "casa casa NCFS000 casar VMIP3S0 casar VMM02S0",
        "casábamos casar VMII1P0",
        "casada casar VMP00SF",
        "papa Papa NCMS000 papa NCCS000",
        "</Entries>",
    ]
    assert exported.omissions == [
        "Left out forms or lemmas of several words: 1, namely no cases (casar, V;NEG;IMP;2;SG)",
        "Left out forms in cells for which the profile has no FreeLing tag: 1, namely ya (ya, ADV;POS)",
    ]


def test_without_tags_the_export_is_refused_before_its_first_byte(spanish):
    with pytest.raises(Refusal, match="no FreeLing tags"):
        export(spanish, None, "freeling").stream()
