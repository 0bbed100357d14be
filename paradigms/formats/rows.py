"""What every format of inflected forms is read into and written from."""

from collections.abc import Callable
from typing import NamedTuple

# The text of the one form in a cell where no form exists.
DEFECTIVE = ""
DEFECTIVE_MARK = "#DEF#"

# Told what a format cannot hold, in the plural, and the case at hand.
LeaveOut = Callable[[str, str], None]


class FormRow(NamedTuple):
    """`form` is DEFECTIVE where no form exists, and None where one is wanted.

    Where `pos` is empty, the features name the part of speech.
    """

    lemma: str
    features: str
    form: str | None
    pos: str = ""
    homograph: int = 1
    line: int = 0

    def __str__(self) -> str:
        return (
            f"{self.form} ({self.lemma}, {self.features})" if self.form else f"{self.lemma}, {self.features}"
        )


def has_form(row: FormRow, leave_out: LeaveOut) -> bool:
    """For a format that holds only forms: reports a row that has none."""
    if not row.form:
        leave_out("wanted cells" if row.form is None else "marks of defective cells", str(row))
    return bool(row.form)
