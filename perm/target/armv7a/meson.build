library_sources += files(
  '../../gimli/neon.c',
  '../../sparkle/neon.c',
  'backends.c',
  'cpu.c',
)
