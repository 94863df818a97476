"""aglar aead encrypt and decrypt"""

import resource

import format_oracle
import oracle
import pytest
from crypt_support import KEY, PASSPHRASE, flipped, mode_of, noise, read, refusal, write

pytest_plugins = ["crypt_support"]
pytestmark = pytest.mark.usefixtures("keyed_folder")
SECRET, NONCE, MESSAGE = noise(16), noise(17)[1:], noise(41)
SEALED = oracle.schwaemm(SECRET, NONCE, b"\x01\x07", MESSAGE)
OPTIONS = ["-a", "schwaemm128-128", "-k", "hex", "--nonce", NONCE.hex(), "--ad", "0107"]
ENCRYPT, DECRYPT = (["aead", way, *OPTIONS] for way in ("encrypt", "decrypt"))


def having(words, option, value):
    """The same command, with another value for one of its options."""
    at = words.index(option) + 1
    return [*words[:at], value, *words[at + 1 :]]


@pytest.fixture(autouse=True)
def hex_key(keyed_folder):
    write("hex", f"{SECRET.hex()}\n")


@pytest.mark.parametrize(("ad", "message"), [(b"", b""), (b"head", noise(70))], ids=len)
@pytest.mark.parametrize("cipher", oracle.AEADS)
def test_each_cipher_against_the_oracle(aglar, cipher, ad, message):
    model = oracle.AEADS[cipher]
    key, nonce = noise(model.key_size), noise(40)[: model.nonce_size]
    sealed = model.encrypt(key, nonce, ad, message)
    options = [
        "-a",
        cipher,
        "-k",
        write("hex", key.hex()),
        "--nonce",
        nonce.hex(),
        "--ad",
        ad.hex(),
    ]
    assert aglar("aead", "encrypt", *options, input=message).stdout == sealed
    assert aglar("aead", "decrypt", *options, write("in", sealed)).stdout == message
    in_hex = aglar("aead", "encrypt", *options, "--hex", input=message.hex().encode()).stdout
    assert in_hex.decode() == f"{sealed.hex()}\n"
    assert (
        aglar("aead", "decrypt", *options, "--hex", input=in_hex).stdout.decode()
        == f"{message.hex()}\n"
    )


@pytest.mark.parametrize(
    "spell",
    [
        lambda data: data.hex(" ").upper().encode(),
        lambda data: f"\r\n {data.hex(':')}\r\n\r\n".encode("utf-8-sig"),
        lambda data: f"{data.hex()}\r\n".encode("utf-16"),
    ],
)
def test_hex_as_people_paste_it(aglar, spell):
    write("hex", spell(SECRET))
    result = aglar(*having(DECRYPT, "--nonce", NONCE.hex(":")), "--hex", input=spell(SEALED))
    assert bytes.fromhex(result.stdout.decode()) == MESSAGE


def test_hex_on_many_lines_to_a_private_file(aglar):
    write("hex", f"# sensor 17\n{SECRET.hex()}  # since May\n")
    aglar(*DECRYPT, "--hex", "-o", "out", input=SEALED.hex("\n", 8).encode())
    assert (read("out").decode(), mode_of("out")) == (f"{MESSAGE.hex()}\n", 0o600)


def test_an_ordinary_key_serves_a_cipher_of_its_size(aglar):
    options = ["-k", "key", "--nonce", NONCE.hex()]
    sealed = aglar("aead", "encrypt", "-a", "gimli-cipher", *options).stdout
    assert sealed == oracle.gimli_cipher(bytes.fromhex(KEY[10:74]), NONCE, b"", b"")
    assert "takes 16" in refusal(aglar, "aead", "encrypt", "-a", "schwaemm128-128", *options)


@pytest.mark.openssl
def test_a_protected_key(aglar):
    write("hex", format_oracle.encrypt(read("hex"), [f"pass:{PASSPHRASE}"], work=1))
    assert aglar(*DECRYPT, "--key-passphrase-file", "passphrase", input=SEALED).stdout == MESSAGE


@pytest.mark.parametrize(
    ("data", "more", "cause"),
    [
        (flipped(SEALED, 0), [], "tag does not hold"),
        (flipped(SEALED, -1), ["-o", "out"], "tag does not hold"),
        (oracle.schwaemm(SECRET, NONCE, b"", MESSAGE), [], "tag does not hold"),
        (SEALED[:15], [], "fewer than the tag's 16"),
        (format_oracle.MAGIC + bytes(200), [], "try 'aglar decrypt'"),
        (SEALED, ["--hex"], "line 1 is not"),
        (b"00\n0\n", ["--hex"], "line 2 is not pairs of hex digits"),
    ],
    ids=range(7),
)
def test_a_bad_packet_gives_nothing(aglar, data, more, cause):
    assert cause in refusal(aglar, *DECRYPT, *more, input=data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SECRET.hex()[:-2], "holds a key of 15 bytes"),
        (SECRET.hex() * 9, "holds a key of 144 bytes"),
        (SECRET.hex()[:-1], "pairs of hex digits"),
        (f"{SECRET.hex()}\n" * 2, "line 2 is one too many"),
        ("", "holds no key"),
    ],
)
def test_bad_keys_are_refused_and_not_shown(aglar, text, cause):
    write("hex", text)
    message = refusal(aglar, *ENCRYPT)
    assert cause in message
    assert SECRET.hex()[:8] not in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (ENCRYPT[:6], "--nonce HEX"),
        (having(ENCRYPT, "--nonce", "00"), "--nonce takes 16 bytes"),
        (having(ENCRYPT, "--nonce", "00" * 99), "--nonce takes 16 bytes"),
        (having(ENCRYPT, "--ad", "0g"), "--ad takes"),
        (having(ENCRYPT, "-a", "esch256"), "that is a hash"),
        ([*ENCRYPT, "-k", "hex"], "only once"),
    ],
)
def test_usage_errors(aglar, words, cause):
    assert cause in refusal(aglar, *words, status=2)


@pytest.mark.native
def test_the_limit(aglar):
    most = bytes(16 << 20)
    assert aglar(*DECRYPT, input=aglar(*ENCRYPT, input=most).stdout).stdout == most
    assert "'aglar encrypt'" in refusal(aglar, *ENCRYPT, input=most + b"x")
    assert "limit" in refusal(aglar, *DECRYPT, "/dev/zero")
    assert "limit" in refusal(aglar, *ENCRYPT, "--hex", input=most.hex().encode() + b"\n00")


def test_a_terminal_gets_only_text(aglar, tty):
    assert "terminal" in refusal(aglar, *ENCRYPT, stdout=tty.device)
    assert "terminal" in refusal(aglar, *DECRYPT, input=SEALED, stdout=tty.device)
    aglar(*DECRYPT, "--hex", input=SEALED.hex().encode(), stdout=tty.device)
    assert tty.shown().decode() == f"{MESSAGE.hex()}\r\n"


def test_hex_given_as_bytes_gets_a_hint(aglar):
    result = aglar(*DECRYPT, input=f"{SEALED.hex()}\n".encode(), status=1)
    assert b"try --hex" in result.stderr and not result.stdout
    assert b"--hex" not in aglar(*DECRYPT, input=SEALED[1:], status=1).stderr


ASCON = ["-a", "ascon-aead128", *OPTIONS[2:]]


@pytest.mark.parametrize("size", [4, 8, 15, 16])
def test_a_truncated_tag(aglar, size):
    whole = oracle.AEADS["ascon-aead128"].encrypt(SECRET, NONCE, b"\x01\x07", MESSAGE)
    short = whole[: len(MESSAGE) + size]
    assert aglar("aead", "encrypt", *ASCON, "--tag-size", size, input=MESSAGE).stdout == short
    decrypt = ["aead", "decrypt", *ASCON, "--tag-size", size]
    assert aglar(*decrypt, input=short).stdout == MESSAGE
    for bad in (flipped(short, 0), flipped(short, -1), short[:-1]):
        assert "tag does not hold" in refusal(aglar, *decrypt, input=bad)
    assert f"fewer than the tag's {size}" in refusal(aglar, *decrypt, input=short[: size - 1])
    if size < 16:
        assert "tag does not hold" in refusal(aglar, *decrypt[:-2], input=short)


def test_tag_sizes_that_no_standard_allows(aglar):
    for size in (0, 3, 17):
        words = ["aead", "encrypt", *ASCON, "--tag-size", size]
        assert "from 4 to 16" in refusal(aglar, *words, status=2)
    assert "no truncated tags" in refusal(aglar, *DECRYPT, "--tag-size", 8, status=2)
    assert aglar(*DECRYPT, "--tag-size", 16, input=SEALED).stdout == MESSAGE


@pytest.mark.native
def test_endless_hex_with_little_memory(aglar):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100_000 << 10,) * 2)

    if aglar("info", preexec_fn=limit, status=None).returncode != 0:
        pytest.skip("a sanitizer needs more address space than that")
    message = refusal(aglar, *DECRYPT, "--hex", "/dev/zero", preexec_fn=limit, timeout=60)
    assert "memory" in message or "limit" in message
