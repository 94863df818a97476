library_sources += files('batch.c', 'beetle.c', 'esch.c', 'gimli.c')
