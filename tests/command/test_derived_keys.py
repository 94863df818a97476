"""keygen --from, --info and --format."""

import subprocess

import format_oracle
import pytest
from crypt_support import IDENTITY, KEY, mode_of, noise, read, refusal, write

pytest_plugins = ["crypt_support"]
pytestmark = pytest.mark.usefixtures("keyed_folder")
MASTER = bytes.fromhex(KEY[10:74])
DERIVE = ["keygen", "--from", "key", "--info", "sensör 17"]


def derived(size=32, xof="xoesch256"):
    return format_oracle.derive_key(MASTER, "sensör 17".encode(), size, xof)


def test_a_derived_key_is_a_key_file(aglar):
    aglar(*DERIVE, "-o", "device")
    assert read("device").decode() == format_oracle.key_text("key", derived()) + "\n"
    assert mode_of("device") == 0o600


@pytest.mark.parametrize("xof", ["xoesch384", "gimli-hash", "ascon-xof128"])
def test_another_xof(aglar, xof):
    assert aglar(*DERIVE, "-a", xof, "--format", "raw").stdout == derived(32, xof)


@pytest.mark.parametrize("size", [1, 16, 300])
def test_lengths(aglar, size):
    assert aglar(*DERIVE, "-l", size, "--format", "raw").stdout == derived(size)
    assert aglar(*DERIVE, "-l", size, "--format=HEX").stdout.decode() == f"{derived(size).hex()}\n"
    fresh = {aglar("keygen", "-l", size + 16, "--format", "raw").stdout for _ in range(2)}
    assert [len(key) for key in fresh] == [size + 16] * 2
    assert len({key[-16:] for key in fresh}) == 2


@pytest.mark.native
@pytest.mark.parametrize("size", [20, 65535])
def test_the_c_form_compiles_to_the_same_bytes(aglar, size):
    aglar(*DERIVE, "-l", size, "--format", "c", "-o", "key.c")
    main = "int main(void) { return fwrite(device_key, sizeof device_key, 1, stdout) != 1; }"
    write("main.c", f'#include "key.c"\n#include <stdio.h>\n{main}\n')
    subprocess.run(["cc", "-Wall", "-Wpedantic", "-Werror", "main.c", "-o", "main"], check=True)
    raw = aglar(*DERIVE, "-l", size, "--format", "raw").stdout
    assert (subprocess.check_output("./main"), len(raw)) == (raw, size)


@pytest.mark.native
@pytest.mark.parametrize("user", ["c", "c++"])
def test_the_c_form_links_when_it_is_compiled_as_cpp(aglar, user):
    aglar(*DERIVE, "-l", 16, "--format", "c", "-o", "key.c")
    main = "int main(void) { return fwrite(device_key, sizeof device_key, 1, stdout) != 1; }"
    write("main.c", f"#include <stdio.h>\nextern const unsigned char device_key[16];\n{main}\n")
    sources = ["-x", "c++", "key.c", "-x", user, "main.c"]
    subprocess.run(["cc", "-Wall", "-Werror", *sources, "-o", "main"], check=True)
    assert subprocess.check_output("./main") == derived(16)


def test_without_info_it_is_the_same_key(aglar):
    assert aglar("keygen", "--from", "key", "--format", "raw").stdout == MASTER
    assert aglar("keygen", "--from", "-", input=MASTER.hex().encode()).stdout.decode() == f"{KEY}\n"
    assert aglar("keygen", "--from", "identity").stdout.decode() == f"{IDENTITY}\n"


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("--info x", 2, "needs the master key"),
        ("--from key --info x -l 16", 2, "-l needs --format"),
        ("--from key -l 16 --format hex", 2, "same key"),
        ("--from key --info x -l 0 --format hex", 2, "from 1 to 65535"),
        ("--from key --info x -l 65536 --format hex", 2, "from 1 to 65535"),
        ("--from key --info x -a esch256", 2, "takes an XOF"),
        ("--from key -a xoesch384", 2, "only to a derived key"),
        ("--from key --from two", 2, "only once"),
        ("--format pem", 2, "text, hex, raw or c"),
        ("--pair --format hex", 2, "do not go with"),
        ("--pair --from key", 2, "do not go with"),
        ("--work 3", 2, "--work applies only"),
        ("--key-passphrase-file passphrase", 2, "add -p"),
        ("--from two --info x", 1, "holds 2 keys"),
        ("--from identity --info x", 1, "an identity, not a key"),
        ("--from identity --format hex", 1, "an identity, not a key"),
        ("--from recipient", 1, "a recipient"),
        ("--from key --info x -f -o key", 1, "same file"),
    ],
)
def test_refusals(aglar, line, status, cause):
    write("two", f"{KEY}\n{format_oracle.key_text('key', noise(32))}\n")
    assert cause in refusal(aglar, "keygen", *line.split(), status=status)


def test_raw_bytes_stay_off_a_terminal(aglar, tty):
    assert "terminal" in refusal(aglar, *DERIVE, "--format", "raw", stdout=tty.device)


def test_an_empty_info_gets_a_warning(aglar):
    result = aglar("keygen", "--from", "key", "--info", "", "--format", "raw")
    assert result.stdout == format_oracle.derive_key(MASTER, b"", 32, "xoesch256")
    assert b"--info is empty" in result.stderr
    assert not aglar(*DERIVE).stderr
