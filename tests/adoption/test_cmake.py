"""CMakeLists.txt as part of another project's build."""

import os
import subprocess

import pytest
from consumers import EVERY_ALGORITHM, SEMIHOSTED, TOP, checked_backends

PROJECT = TOP / "tests" / "adoption" / "cmake-source"


@pytest.fixture
def build(run):
    def configure_and_build(route, *options, **keywords):
        if route == "FetchContent":
            commit = run("git rev-parse HEAD", cwd=TOP).strip()
            options += (f"-DREPOSITORY={TOP.as_uri()}", f"-DCOMMIT={commit}")
        else:
            options += (f"-DFOLDER={TOP}",)
        log = run("cmake -G Ninja -B out -S", PROJECT, *options, **keywords)
        assert "warning" not in (log + run("cmake --build out")).lower()

    return configure_and_build


def symbol_sizes(run, tool, library):
    rows = (line.split() for line in run(tool, "-g --print-size", library).splitlines())
    return {row[3]: int(row[1], 16) for row in rows if len(row) == 4}


def test_host(run, build):
    build("add_subdirectory")
    chosen = checked_backends(run("out/consumer"))
    run("cc -o by-meson -I", TOP / "lib/include", EVERY_ALGORITHM, TOP / "build/lib/libaglar.a")
    assert chosen == checked_backends(run("./by-meson"))
    assert "aglar_" not in run("nm -D out/libplugin.so")


def test_host_portable_and_fetched(run, build):
    build("FetchContent", "-DAGLAR_PORTABLE=ON")
    assert checked_backends(run("out/consumer")) == {"c"}


@pytest.mark.parametrize(
    ("route", "cpu", "profile", "backend"),
    [
        ("FetchContent", "cortex-m3", "fast", "thumb2"),
        ("add_subdirectory", "cortex-m0", "small", "thumb1"),
    ],
)
def test_cortex_m_gets_what_meson_builds(run, build, tmp_path, route, cpu, profile, backend):
    options = f"--toolchain={PROJECT}/cortex-m.cmake", f"-DAGLAR_PROFILE={profile}"
    build(route, *options, env=os.environ | {"CPU": cpu})
    library = next(tmp_path.rglob("libaglar.a"))
    run("arm-none-eabi-gcc", SEMIHOSTED, *tmp_path.rglob("every_algorithm.c.obj"), library)
    assert checked_backends(run("qemu-arm a.out")) == {backend}

    run("meson setup by-meson", TOP, f"--cross-file={TOP}/cross/{cpu}.ini -Dprofile={profile}")
    run("ninja -C by-meson lib/libaglar.a")
    nm = "arm-none-eabi-nm"
    assert symbol_sizes(run, nm, library) == symbol_sizes(run, nm, "by-meson/lib/libaglar.a")


def test_a_parent_exports_a_library_that_links_ours(run, tmp_path):
    """As docs/installing.md has it."""
    (tmp_path / "sensor.c").write_text(
        "#include <aglar.h>\nconst char *sensor(void) { return aglar_status_text(AGLAR_OK); }\n"
    )
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(sensor C)
        add_subdirectory({TOP} aglar)
        add_library(sensor STATIC sensor.c)
        target_link_libraries(sensor PRIVATE aglar::static)
        install(TARGETS sensor aglar EXPORT sensor-config)
        install(EXPORT sensor-config NAMESPACE sensor:: DESTINATION lib/cmake/sensor)
    """)
    run("cmake -G Ninja -B out -DAGLAR_PORTABLE=ON --install-prefix", tmp_path / "to")
    run("cmake --build out --target install")

    user = tmp_path / "user"
    user.mkdir()
    (user / "main.c").write_text(
        "const char *sensor(void);\nint main(void) { return !sensor(); }\n"
    )
    (user / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.16)
        project(user C)
        find_package(sensor REQUIRED)
        add_executable(user main.c)
        target_link_libraries(user PRIVATE sensor::sensor)
    """)
    run(f"cmake -G Ninja -S user -B user/out -DCMAKE_PREFIX_PATH={tmp_path}/to")
    run("cmake --build user/out")
    run("user/out/user")
    assert str(TOP) not in next(tmp_path.glob("to/**/sensor-config.cmake")).read_text()


def test_a_descriptor_may_cross_to_another_copy_of_the_library(run, tmp_path):
    """The shared library makes no incremental call, and the program makes them with its choices."""
    (tmp_path / "choice.c").write_text("""
        #include <aglar.h>
        const aglar_aead_algorithm *cipher(void) { return &aglar_gimli_cipher; }
        const aglar_hash_algorithm *hash(void) { return &aglar_esch256; }
    """)
    (tmp_path / "main.c").write_text("""
        #include <aglar.h>
        const aglar_aead_algorithm *cipher(void);
        const aglar_hash_algorithm *hash(void);
        int main(void)
        {
            static uint8_t zeros[32], out[32], expected[32];
            aglar_aead_ctx sealing;
            aglar_hash_ctx hashing;
            aglar_aead_init(&sealing, cipher(), zeros, zeros);
            aglar_hash_init(&hashing, hash());
            return aglar_aead_encrypt_final(&sealing, out) ||
                   aglar_aead_decrypt(cipher(), NULL, out, 16, NULL, 0, zeros, zeros) ||
                   aglar_hash_final(&hashing, out, 32) ||
                   aglar_hash(hash(), expected, 32, NULL, 0) || !aglar_equal(out, expected, 32);
        }
    """)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(two C)
        add_subdirectory({TOP} aglar)
        add_library(choice SHARED choice.c)
        target_link_libraries(choice PRIVATE aglar::aglar)
        add_executable(main main.c)
        target_link_libraries(main PRIVATE choice aglar::aglar)
    """)
    without_lanes = "-DAGLAR_PROFILE=small -DAGLAR_PORTABLE=ON"
    run("cmake -G Ninja -B out -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc", without_lanes)
    run("cmake --build out")
    run("qemu-aarch64 -L /usr/aarch64-linux-gnu out/main")


def test_an_unknown_profile_is_refused(tmp_path):
    command = ["cmake", "-G", "Ninja", "-S", TOP, "-B", tmp_path, "-DAGLAR_PROFILE=tiny"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "AGLAR_PROFILE is fast or small, not 'tiny'" in done.stderr
