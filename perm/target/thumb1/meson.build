library_sources += files(
  '../../gimli/thumb1.S',
  '../../gimli/thumb1_bulk.S',
  '../../sparkle/thumb1.S',
  '../../sparkle/thumb1_bulk.S',
  '../../sparkle/thumb1_pairs.S',
  'tables.c',
)
