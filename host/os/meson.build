# Each NAME.h here is the same everywhere, and posix/NAME.c implements it.
# tests/command/test_layers.py keeps the system in this folder.
host_os = 'posix'
host_args = ['-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64', '-D_TIME_BITS=64']

# Files and their atomic replacement, which need no other library.
host_staged_sources = files(
  host_os / 'clock.c',
  host_os / 'fork.c',
  host_os / 'io.c',
  host_os / 'output.c',
  host_os / 'replace.c',
  host_os / 'staged.c',
  host_os / 'status.c',
)

# All that aglar-file needs.
host_os_sources = host_staged_sources + files(
  host_os / 'letters.c',
  host_os / 'random.c',
  host_os / 'thread.c',
  host_os / 'utf16.c',
  host_os / 'wait.c',
)

# What only the command links.
host_command_sources = files(
  host_os / 'argument.c',
  host_os / 'child.c',
  host_os / 'console.c',
  host_os / 'folder.c',
  host_os / 'process.c',
  host_os / 'signals.c',
  host_os / 'terminal.c',
)
