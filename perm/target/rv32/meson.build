library_sources += files(
  '../../ascon/rv32.S',
  '../../ascon/rv32_modes.S',
  '../../gimli/rv32.S',
  '../../gimli/rv32_modes.S',
  '../../sparkle/rv32.S',
  '../../sparkle/rv32_modes.S',
  'backends.c',
  'bytes.S',
)
