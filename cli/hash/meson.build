cli_sources += files(
  'check.c',
  'hash.c',
  'job.c',
  'list.c',
  'method.c',
  'output.c',
  'pool.c',
  'print.c',
  'queue.c',
  'spread.c',
  'walk.c',
)
