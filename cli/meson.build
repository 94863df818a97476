# The aglar command. Fuzz targets and the manual's generator link cli_parts, which has no main.
cli_sources = files(
  'algorithm.c',
  'command.c',
  'help.c',
  'hex.c',
  'info.c',
  'io.c',
  'lines.c',
  'number.c',
  'parse.c',
  'progress.c',
  'quote.c',
  'report.c',
  'speed.c',
  'suggest.c',
  'system.c',
)

libcrypto = dependency('libcrypto', version: '>=1.1.1', method: library_lookup, required: get_option('openssl'))

cli_args = ['-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64']
if libcrypto.found()
  cli_args += '-DAGLAR_HAVE_OPENSSL'
endif

subdir('crypt')
subdir('hash')
subdir('kat')

# What anything that compiles cli_parts needs.
cli_dep = declare_dependency(
  compile_args: cli_args,
  include_directories: include_directories('..'),
  dependencies: [aglar_dep, libcrypto, dependency('threads')],
)
cli_parts = cli_sources

subdir('manual')

cli_sources += files('main.c')
cli_settings = {
  'dependencies': cli_dep,
  'implicit_include_directories': false,
  'install': not meson.is_subproject(),
}
