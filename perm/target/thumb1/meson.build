library_sources += files(
  '../../ascon/thumb1.S',
  '../../ascon/thumb1_bulk.S',
  '../../ascon/thumb1_whole.S',
  '../../gimli/thumb1.S',
  '../../gimli/thumb1_bulk.S',
  '../../sparkle/thumb1.S',
  '../../sparkle/thumb1_512.S',
  '../../sparkle/thumb1_bulk.S',
  '../../sparkle/thumb1_small.S',
  'backends.c',
)
