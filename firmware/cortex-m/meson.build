# The images take string.h and its functions from newlib, which comes with gcc, under clang too.
gcc = [find_program('arm-none-eabi-gcc'), '-mthumb', '-mcpu=' + host_machine.cpu()]
newlib = run_command(gcc, '-print-file-name=libc_nano.a', check: true).stdout().strip()
libgcc = run_command(gcc, '-print-libgcc-file-name', check: true).stdout().strip()
default_newlib = run_command(gcc[0], '-print-file-name=libc.a', check: true).stdout().strip()
newlib_headers = import('fs').parent(default_newlib) / '..' / 'include'

images = {
  'self-test': files(
    'self_test.c',
    'self_test_long.c',
    'self_test_official.c',
    'self_test_primitives.c',
    'self_test_record.c',
  ),
  'open-file': files('open_file.c'),
}
if host_machine.cpu() != 'cortex-m0'
  images += {'benchmark': files('benchmark.c')}
endif

foreach name, sources : images
  executable(
    name + '.elf',
    sources,
    'semihosting.c',
    'startup.c',
    dependencies: aglar_internal_dep,
    c_args: ['-idirafter', newlib_headers, '-ffunction-sections', '-fdata-sections'],
    link_args: [
      '-Wl,--defsym=flash_origin=' + get_option('flash_origin'),
      '-Wl,-T,' + meson.current_source_dir() / 'image.ld',
      '-Wl,--gc-sections,-z,noexecstack',
      newlib,
      libgcc,
    ],
    link_depends: 'image.ld',
  )
endforeach
