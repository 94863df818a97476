cli_sources += files(
  'check.c',
  'hash.c',
  'job.c',
  'list.c',
  'method.c',
  'output.c',
  'print.c',
  'queue.c',
  'rounds.c',
  'spread.c',
  'walk.c',
)
