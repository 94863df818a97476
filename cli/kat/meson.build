cli_sources += files('check.c', 'generate.c', 'judge.c', 'print.c', 'reader.c', 'verify.c')

kat_cmocka = dependency('cmocka', required: get_option('tests'))
if kat_cmocka.found()
  test(
    'kat_faults',
    executable(
      'kat_faults',
      '../../tests/command/kat_faults.c',
      include_directories: include_directories('../..'),
      dependencies: [aglar_dep, kat_cmocka],
    ),
  )
endif
