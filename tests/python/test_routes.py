"""Each way to install the package, into an empty environment outside the checkout.

These hold the last commit. The other tests run on what `pip install .` makes of the working tree.
"""

import subprocess
import sys
import zipfile
from pathlib import Path

import oracle
import pytest

TOP = Path(__file__).resolve().parents[2]
TYPED_PROGRAM = """\
import aglar, hashlib
key = aglar.load_keys("my.key")[0]
sealed: bytes = aglar.aead("gimli-cipher", key).encrypt(bytearray(16), memoryview(b""), None)
with aglar.open("f", "wb", key=key) as writer:
    writer.write(sealed)
with aglar.open("f", key=[key]) as reader:
    aglar.new("esch256", reader.read()).hexdigest().upper()
aglar.mac(key, "text")
hashlib.file_digest(open("f", "rb"), lambda: aglar.new("esch256")).hexdigest()
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """An sdist, and a wheel that is built from that sdist."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, TOP, cwd=folder)
    return {"sdist": next(folder.glob("*.tar.gz")), "wheel": next(folder.glob("*.whl"))}


@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_route(built, tmp_path, route):
    source = built.get(route, f"git+{TOP.as_uri()}")
    python = tmp_path / "venv" / "bin" / "python"
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--ignore-installed",
        source,
        cwd=tmp_path,
    )
    program = "import aglar; print(aglar.new('esch256', b'abc').hexdigest())"
    digest = run(python, "-I", "-c", program, cwd=tmp_path)
    assert digest == oracle.HASHES["esch256"].digest(b"abc", 32).hex() + "\n"


def test_the_wheel_holds_the_package_alone(built, command, tmp_path):
    name, version, _, abi, _ = built["wheel"].stem.split("-")
    assert (name, abi) == ("aglar", "abi3")
    assert version in command("--version").decode()
    with zipfile.ZipFile(built["wheel"]) as wheel:
        files = {path for path in wheel.namelist() if ".dist-info/" not in path}
        module = wheel.extract("aglar/_native.abi3.so", tmp_path)
    sources = {f"aglar/{path.name}" for path in (TOP / "bindings" / "python" / "aglar").glob("*.*")}
    assert files == sources | {"aglar/_native.abi3.so"}
    exported = run("nm", "-D", "--defined-only", "--just-symbols", module, cwd=tmp_path)
    assert exported.split() == ["PyInit__native"]


def test_the_stubs_match_the_module_and_catch_a_mistake(tmp_path):
    (tmp_path / "allowed").write_text("aglar._native.Key.__buffer__\n")  # Python 3.12 adds it
    stubtest = "-m mypy.stubtest aglar._native --allowlist allowed --ignore-unused-allowlist"
    run(sys.executable, *stubtest.split(), cwd=tmp_path)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "-c", TYPED_PROGRAM]
    errors = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in errors.splitlines() if "error:" in line] == ["8"], errors
