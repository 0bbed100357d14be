"""Find and replace in stored forms."""

from collections import defaultdict

from django.db.models import QuerySet

from lexicon.changes import delete_rows
from lexicon.errors import Refusal
from lexicon.models import Batch, Change, Language, Origin
from lexicon.replace import Edit, Replacer, Rule
from lexicon.search import Selection, unindexed
from paradigms.formats.feature_sets import feature_set
from paradigms.formats.rows import DEFECTIVE
from paradigms.forms import store_forms
from paradigms.models import Form


class FormReplacer(Replacer):
    """In the cells that have all of `features`. Variants that become the same become one."""

    model, noun, plural = Form, "form", "forms"
    related = ("lexeme", "cell", "batch")

    def __init__(self, language: Language, selection: Selection, rule: Rule, features: str = "") -> None:
        super().__init__(language, selection, rule)
        self.features = feature_set(features)

    def matching(self) -> QuerySet[Form]:
        rows = self.rule.words(Form.objects.all(), "text", self.language).exclude(text=DEFECTIVE)
        if not self.features:
            return rows
        cells = [cell.pk for cell in self.language.cells.all() if self.features <= cell.features]
        if not cells:
            raise Refusal(f"No cell has the features {';'.join(sorted(self.features))}.")
        return rows.alias(own_cell=unindexed("cell")).filter(own_cell__in=cells)

    def edit(self, row: Form) -> Edit:
        return Edit(row, row.lexeme, row.cell.label, self.rule.pieces(row.text))

    def store(self, change: Change, edits: list[Edit]) -> None:
        delete_rows(change, Form.objects.filter(pk__in=[edit.row.pk for edit in edits]))
        by_source: dict[tuple[Origin, Batch | None], list[tuple[int, int, str]]] = defaultdict(list)
        for edit in edits:
            # A form accepted in bulk stays so: nobody has vouched for the rest of it.
            source = (Origin.BULK, edit.row.batch) if edit.row.origin == Origin.BULK else (Origin.TYPED, None)
            by_source[source].append((edit.row.lexeme_id, edit.row.cell_id, edit.new))
        for (origin, batch), rows in by_source.items():
            store_forms(change, rows, origin, batch)
