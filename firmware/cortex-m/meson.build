# What -Dfirmware=true builds: the example, the self-test and the benchmark, on the example's board
# support. They take string.h and its functions from newlib, which comes with gcc, under clang too.
gcc = [find_program('arm-none-eabi-gcc'), '-mthumb', '-mcpu=' + host_machine.cpu()]
newlib = run_command(gcc, '-print-file-name=libc_nano.a', check: true).stdout().strip()
libgcc = run_command(gcc, '-print-libgcc-file-name', check: true).stdout().strip()
default_newlib = run_command(gcc[0], '-print-file-name=libc.a', check: true).stdout().strip()
newlib_headers = import('fs').parent(default_newlib) / '..' / 'include'

example = '../../examples/cortex-m'
self_test = '../../tests/firmware'
images = {
  'open-file': files(example / 'open_file.c'),
  'self-test': files(
    self_test / 'self_test.c',
    self_test / 'self_test_long.c',
    self_test / 'self_test_official.c',
    self_test / 'self_test_primitives.c',
    self_test / 'self_test_record.c',
  ),
}
if host_machine.cpu() != 'cortex-m0'
  images += {'benchmark': files('../../bench/cortex_m_board.c')}
endif

foreach name, sources : images
  executable(
    name + '.elf',
    sources,
    example / 'semihosting.c',
    example / 'startup.c',
    dependencies: aglar_internal_dep,
    c_args: ['-idirafter', newlib_headers, '-ffunction-sections', '-fdata-sections'],
    link_args: [
      '-Wl,--defsym=flash_origin=' + get_option('flash_origin'),
      '-Wl,-T,' + meson.current_source_dir() / example / 'image.ld',
      '-Wl,--gc-sections',
      newlib,
      libgcc,
    ],
    link_depends: example / 'image.ld',
  )
endforeach
