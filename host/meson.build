# What runs on an operating system. Each host/os/NAME.h is the same everywhere, and
# host/os/posix/NAME.c implements it. tests/command/test_layers.py keeps the system in there.
host_os = 'os/posix'

# The library aglar-file. Nothing in it prints, prompts, exits or installs a signal handler.
host_sources = files(
  host_os / 'clock.c',
  host_os / 'io.c',
  host_os / 'letters.c',
  host_os / 'status.c',
  host_os / 'thread.c',
  host_os / 'utf16.c',
  'pool.c',
)

# What only the command links.
host_command_sources = files(
  host_os / 'argument.c',
  host_os / 'console.c',
  host_os / 'process.c',
)

host_args = ['-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64', '-D_TIME_BITS=64']
host_libraries = [dependency('threads'), dependency('iconv')]
