cli_sources += files('check.c', 'generate.c', 'judge.c', 'print.c', 'reader.c', 'verify.c')
