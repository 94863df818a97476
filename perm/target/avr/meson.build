library_sources += files(
  '../../ascon/avr.S',
  '../../ascon/avr_bulk.S',
  '../../ascon/avr_small.S',
  '../../ascon/avr_whole.S',
  '../../gimli/avr.S',
  '../../gimli/avr_bulk.S',
  '../../gimli/avr_small.S',
  '../../sparkle/avr.S',
  '../../sparkle/avr_bulk.S',
  'backends.c',
)
