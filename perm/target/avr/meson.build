library_sources += files(
  '../../gimli/avr.S',
  '../../gimli/avr_bulk.S',
  '../../gimli/avr_small.S',
  '../../sparkle/avr.S',
  '../../sparkle/avr_bulk.S',
  'backends.c',
)
