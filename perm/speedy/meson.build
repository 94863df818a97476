library_sources += files('c.c', 'choose.c', 'keys.c')

if host_machine.cpu_family() == 'arm'
  library_sources += files('thumb2.S')
endif
