library_sources += files(
  '../../gimli/thumb2.S',
  '../../gimli/thumb2_bulk.S',
  '../../sparkle/thumb2_bulk.S',
  '../../sparkle/thumb2_bulk_small.S',
  '../../sparkle/thumb2_rolled.S',
  '../../sparkle/thumb2_unrolled.S',
  'backends.c',
)
