# The rest of the format, which aglar-file and the bindings share. It is freestanding too, but it is
# no part of libaglar: its names are not public, and firmware has no use for it.
files_sources = files(
  'armor_read.c',
  'armor_write.c',
  'checksum_list.c',
  'diagnose.c',
  'input.c',
  'input_read.c',
  'key_file.c',
  'key_file_protected.c',
  'key_guess.c',
  'lines.c',
  'output.c',
  'passphrase.c',
  'problem.c',
  'runs.c',
  'text.c',
)

libaglar_files = static_library(
  'aglar-format',
  files_sources,
  pic: not bare_metal,
  build_by_default: false,
  kwargs: library_settings + {'install': false},
)
aglar_files_dep = declare_dependency(
  link_with: libaglar_files,
  dependencies: aglar_dep,
  include_directories: internal_includes,
)
