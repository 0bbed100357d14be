import random
import subprocess

import pytest
from django.core.management import call_command

from lexicon.formats.patch import unified_patch


def patched(folder, old, patch):
    (folder / "lexicon.tdl").write_bytes(old)
    subprocess.run(["patch", "-p1"], input=patch, cwd=folder, check=True, capture_output=True)
    return (folder / "lexicon.tdl").read_bytes()


@pytest.mark.parametrize("seed", range(20))
def test_the_patch_turns_the_old_text_into_the_new(tmp_path, seed):
    chance, lines = random.Random(seed), [b"", b"a", b"-- b", b"@@", "ñ\x0c\u2028".encode()]
    old = chance.choices(lines, k=chance.randrange(60))
    new = [
        line
        for kept in old
        for line in chance.choices([[kept], [], [kept, b"new"], [b"c"]], [20, 1, 1, 1])[0]
    ]
    old, new = (b"\n".join([b"; top", *text, b""]) for text in (old, [*new, b"end"]))
    assert patched(tmp_path, old, b"".join(unified_patch("lexicon.tdl", old, new))) == new


@pytest.mark.parametrize("end", [b"", b"\n", b"\n; The end \n\n\n"])
def test_the_command_gives_a_patch_for_the_grammars_own_file(srg, load, tmp_path, capsysbinary, end):
    own = "\n".join(f'w{n}_n := n_-_c_native_le &\n [ STEM < "w{n}" > ].\n' for n in range(3)).encode() + end
    load(srg, "a.tdl", own)
    call_command("release", "1", language="es")
    capsysbinary.readouterr()
    call_command("release", "--compare", "1", "--patch", language="es")
    assert capsysbinary.readouterr().out == b""
    load(srg, "b.csv", "lemma,type\nleña,n_-_c_native_le\n")
    call_command("release", "--compare", "1", "--patch", language="es")
    added = srg.entries.get(lexeme__lemma="leña").tdl
    assert patched(tmp_path, own, capsysbinary.readouterr().out) == own + f"\n{added}\n".encode()
