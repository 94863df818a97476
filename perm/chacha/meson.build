library_sources += files('c.c', 'choose.c')
