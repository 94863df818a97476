library_sources += files(
  '../../ascon/avx2.c',
  '../../ascon/avx512.c',
  '../../ascon/avx512_lanes.c',
  '../../ascon/bmi2.c',
  '../../ascon/ssse3.c',
  '../../gimli/avx2.c',
  '../../gimli/avx512.c',
  '../../gimli/bmi2.c',
  '../../gimli/ssse3.c',
  '../../sparkle/avx2.c',
  '../../sparkle/avx512.c',
  '../../sparkle/bmi2.c',
  '../../sparkle/ssse3.c',
  'backends.c',
  'cpu.c',
)

# See config.h.
relax_moves = '-Wa,-muse-unaligned-vector-move'
windows_abi = host_machine.system() in ['windows', 'cygwin']
if windows_abi and cc.get_id() == 'gcc' and cc.has_argument(relax_moves)
  target_args += [relax_moves, '-DAGLAR_UNALIGNED_VECTOR_MOVES']
endif
