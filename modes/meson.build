library_sources += files('ascon.c', 'ascon_hash.c', 'batch.c', 'beetle.c', 'esch.c', 'gimli.c', 'groups.c')
