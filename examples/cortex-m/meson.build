# The images take string.h and its functions from newlib, which comes with gcc, under clang too.
gcc = [find_program('arm-none-eabi-gcc'), '-mthumb', '-mcpu=' + host_machine.cpu()]
newlib = run_command(gcc, '-print-file-name=libc_nano.a', check: true).stdout().strip()
libgcc = run_command(gcc, '-print-libgcc-file-name', check: true).stdout().strip()
default_newlib = run_command(gcc[0], '-print-file-name=libc.a', check: true).stdout().strip()
newlib_headers = import('fs').parent(default_newlib) / '..' / 'include'

self_test = '../../tests/firmware'
images = {
  'open-file': files('open_file.c'),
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

linked = []
foreach name, sources : images
  linked += executable(
    name + '.elf',
    sources,
    'semihosting.c',
    'startup.c',
    dependencies: aglar_internal_dep,
    c_args: ['-idirafter', newlib_headers, '-ffunction-sections', '-fdata-sections'],
    link_args: [
      '-Wl,--defsym=flash_origin=' + get_option('flash_origin'),
      '-Wl,-T,' + meson.current_source_dir() / 'image.ld',
      '-Wl,--gc-sections',
      newlib,
      libgcc,
    ],
    link_depends: 'image.ld',
  )
endforeach

# The images belong in firmware/cortex-m, but Meson builds only in a folder named like this one.
copy_to_folder = '''
import os, shutil, sys
os.makedirs(sys.argv[1], exist_ok=True)
for image in sys.argv[2:]: shutil.copy(image, sys.argv[1])
'''
custom_target(
  output: 'images-copied',
  command: [find_program('python3'), '-c', copy_to_folder, 'firmware/cortex-m', linked],
  capture: true,
  build_by_default: true,
)
