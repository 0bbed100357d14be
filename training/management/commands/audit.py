from training.commands import JobCommand
from training.models import JobKind


class Command(JobCommand):
    help = "List the stored forms that the model, not shown them, finds unlikely."
    kind = JobKind.AUDIT
