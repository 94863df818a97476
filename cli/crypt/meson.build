cli_sources += files('placeholder.c')
