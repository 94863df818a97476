# The library aglar-file. Nothing in it prints, prompts, exits or installs a signal handler.
subdir('os')
subdir('hash')

host_sources = host_os_sources + files('pool.c')
host_libraries = [dependency('threads'), dependency('iconv')]
