library_sources += files(
  '../../ascon/neon_armv7a.S',
  '../../gimli/neon.c',
  '../../sparkle/neon.c',
  'backends.c',
  'cpu.c',
)
