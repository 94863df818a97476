cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

subdir('library')
subdir('primitives')
if build_command
  subdir('host')
endif

if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  subdir('fuzz')
endif
