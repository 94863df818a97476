library_sources += files(
  '../../gimli/a64.S',
  '../../gimli/neon.c',
  '../../sparkle/a64.S',
  '../../sparkle/neon.c',
  'tables.c',
)
