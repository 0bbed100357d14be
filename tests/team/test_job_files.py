import hashlib
import random
import tracemalloc

from django.core.files.uploadedfile import UploadedFile

from training.models import JobFile, JobFilePiece, JobKind
from training.uploads import queue_upload

MEGABYTE = 1024**2


def test_a_large_upload_is_kept_and_read_back_without_lying_whole_in_memory(spanish, lexicographer, tmp_path):
    content, digest = random.Random(0).randbytes(40 * MEGABYTE), hashlib.sha256()
    path = tmp_path / "noise.csv"
    path.write_bytes(content)
    tracemalloc.start()
    try:
        with path.open("rb") as file:
            upload = UploadedFile(file, path.name, size=len(content))
            job = queue_upload(spanish, JobKind.PREVIEW, lexicographer, [upload])
        for block in JobFile.objects.get(pk=job.arguments["uploads"][0]).blocks():
            digest.update(block)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert digest.digest() == hashlib.sha256(content).digest()
    assert peak < 20 * MEGABYTE
    JobFile.objects.all().delete()
    assert not JobFilePiece.objects.exists()
