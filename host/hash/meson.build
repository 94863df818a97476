# Hashing files in lanes and threads. It prints nothing, but only the command links it.
host_command_sources += files('job.c', 'method.c', 'one_input.c', 'queue.c', 'walk.c')
