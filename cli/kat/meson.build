cli_sources += files(
  'check.c',
  'compute.c',
  'generate.c',
  'input.c',
  'judge.c',
  'mistakes.c',
  'model.c',
  'pattern.c',
  'print_verdict.c',
  'record.c',
  'subject.c',
  'tally.c',
  'text_line.c',
  'text_reader.c',
  'trace.c',
  'verify.c',
)

jansson = dependency('jansson', version: '>=2.11', method: library_lookup, required: get_option('jansson'))
if jansson.found()
  cli_args += '-DAGLAR_HAVE_JANSSON'
  cli_libraries += jansson
  cli_sources += files('acvp_answer.c', 'json_cases.c', 'json_parse.c')
else
  cli_sources += files('json_absent.c')
endif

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
