library_sources += files(
  '../../gimli/neon.c',
  '../../sparkle/neon.c',
  'cpu.c',
)
