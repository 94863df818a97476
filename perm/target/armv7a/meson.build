library_sources += files(
  '../../ascon/neon_armv7a.S',
  '../../ascon/neon_groups.c',
  '../../gimli/neon.c',
  '../../sparkle/neon.c',
  'backends.c',
  'cpu.c',
)
