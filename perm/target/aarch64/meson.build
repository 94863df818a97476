library_sources += files(
  '../../ascon/a64.S',
  '../../ascon/neon_groups.c',
  '../../ascon/neon_lanes.S',
  '../../gimli/a64.S',
  '../../gimli/neon.c',
  '../../gimli/neon_groups.c',
  '../../gimli/neon_lanes.S',
  '../../sparkle/a64.S',
  '../../sparkle/neon.c',
  '../../sparkle/neon_groups.c',
  '../../sparkle/neon_lanes.S',
  'backends.c',
  'cpu.c',
)

# Linux leaves x18 to the compiler, but a program with a shadow call stack does not.
target_args += cc.get_supported_arguments('-ffixed-x18')
