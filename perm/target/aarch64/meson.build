library_sources += files(
  '../../gimli/a64.S',
  '../../sparkle/a64.S',
  'tables.c',
)
