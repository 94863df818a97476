"""encrypt --armor, and every reader of it."""

import base64
import json

import format_oracle
import pytest
from crypt_support import KEY, PLAIN, SAMPLES, noise, read, refusal, write

pytest_plugins = ["crypt_support"]
pytestmark = pytest.mark.usefixtures("keyed_folder")
needs_openssl = pytest.mark.openssl
BEGIN, END = (f"-----{word} AGLAR ENCRYPTED FILE-----" for word in ("BEGIN", "END"))
TEXT = (SAMPLES / "valid/armored.txt").read_text()
LINES = TEXT.splitlines()
BODY = "".join(LINES[1:-1])


def armor(data, width=64):
    body = base64.b64encode(data).decode()
    return "\n".join(
        [BEGIN, *(body[at : at + width] for at in range(0, len(body), width)), END, ""]
    )


def unarmor(text):
    """Only what a writer must write."""
    data = base64.b64decode("".join(text.decode().splitlines()[1:-1]), validate=True)
    assert armor(data) == text.decode()
    return data


@needs_openssl
@pytest.mark.parametrize("size", [0, 1, 2, 3, 49, 65536, 700_001])
def test_it_is_the_file_in_base64(aglar, size):
    text = aglar("encrypt", "-k", "key", "--armor", "-j", 3, input=noise(size)).stdout
    assert aglar("decrypt", "-k", "key", input=unarmor(text)).stdout == noise(size)
    assert aglar("decrypt", "-k", "key", "-j", 3, input=text).stdout == noise(size)
    assert aglar("decrypt", "-k", "key", write("text", text)).stdout == noise(size)


SAVED = {
    "the frozen sample": TEXT,
    "no last newline": TEXT.rstrip(),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "indented": "".join(f" \t  {line} \n" for line in LINES),
    "from a web page": "".join(f"\u00a0\u00a0{line}\u00a0\n" for line in LINES),
    "blank lines": "\n \r\n" * 40 + TEXT.replace("\n", "\n\n") + "\t\n",
    "UTF-8 mark": TEXT.encode("utf-8-sig"),
    "PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "wrapped at 75": armor(base64.b64decode(BODY), 75),
    "quoted in a reply": "".join(f"> > {line}\n" for line in LINES),
    "in a letter": f"Hello,\n\n{TEXT}\nRegards\n",
    "on one line": " ".join(LINES),
    "many blank lines": TEXT.replace("\n", "\n" * 2000, 1),
}


@needs_openssl
@pytest.mark.parametrize("kind", SAVED)
def test_every_reader_takes_it_as_people_save_it(aglar, kind):
    if kind == "PowerShell" and aglar.emulated:
        pytest.skip("a cross compiler's C library comes without iconv's modules")
    write("text", SAVED[kind])
    assert aglar("decrypt", "-k", "key", input=read("text")).stdout == PLAIN
    assert aglar("decrypt", "-k", "key", "--range", "300:", "text").stdout == PLAIN[300:]
    assert aglar("decrypt", "-k", "key", "--range", "5:9", "text").stdout == PLAIN[5:14]
    assert aglar("verify", "-k", "key", "text").stdout == b"text: OK\n"
    facts = json.loads(aglar("info", "--json", "text").stdout)
    assert (facts["armor"], facts["plaintext_size"]) == (True, len(PLAIN))
    aglar("rekey", "-k", "key", "--new-key", "key", "text")
    assert format_oracle.decrypt(unarmor(read("text")), [KEY]) == PLAIN


DAMAGED = {
    "no END line": ("\n".join(LINES[:-1]), "END AGLAR ENCRYPTED FILE-----, is missing"),
    "only BEGIN": (BEGIN, "is missing"),
    "nothing inside": (f"{BEGIN}\n{END}\n", "is empty"),
    "END cut short": (TEXT[:-4], f"line {len(LINES)} is not base64"),
    "a stray mark": (TEXT.replace(LINES[5], f"* {LINES[5]}"), "line 6 is not base64"),
    "a hyphen": (TEXT.replace(LINES[5], f"{LINES[5]}-more"), "line 6 is not base64"),
    "a lost line": (TEXT.replace(f"{LINES[5]}\n", ""), "chunk 0"),
    "a lost character": (TEXT.replace(LINES[-2], LINES[-2][1:]), "damaged armor"),
    "two files": (TEXT * 2, f"two blocks of armor, the second from line {len(LINES) + 1}"),
    "no BEGIN line": ("\n".join(LINES[1:]), "without the armor's BEGIN line"),
    "something else": (armor(b"Dear reader" * 9), "what it holds is not an Aglar file"),
}


@needs_openssl
@pytest.mark.parametrize("kind", DAMAGED)
def test_damage_is_named_and_loses_nothing(aglar, kind):
    text, cause = DAMAGED[kind]
    write("text", text)
    assert cause in refusal(aglar, "decrypt", "-k", "key", "-o", "out", "text")
    assert cause in refusal(aglar, "rekey", "-k", "key", "--new-key", "key", "text")


@needs_openssl
def test_a_terminal_takes_it(aglar, tty):
    aglar("encrypt", "-k", "key", "--armor", "plain", stdout=tty.device)
    assert format_oracle.decrypt(unarmor(tty.shown().replace(b"\r", b"")), [KEY]) == PLAIN


@needs_openssl
def test_a_failure_before_the_header_prints_nothing(aglar):
    assert "not an Aglar key" in refusal(
        aglar, "encrypt", "--armor", "-k", write("bad", "x"), "plain"
    )


@pytest.mark.parametrize("words", [["encrypt", "--armor", "plain"], ["decrypt", "text"]])
def test_it_works_or_says_that_it_needs_openssl(aglar, words):
    write("text", TEXT)
    result = aglar(*words, "-k", "key", status=0 if aglar.has_openssl else 1)
    assert (b"lacks OpenSSL" in result.stderr) != aglar.has_openssl
