library_sources += files('../../gimli/thumb1.S', '../../sparkle/thumb1.S', '../../sparkle/thumb1_pairs.S', 'tables.c')
