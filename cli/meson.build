# The aglar command. Fuzz targets and the manual's generator link cli_parts, which has no main.
# tests/command/test_layers.py says which folder may use which.
cli_sources = host_sources + host_command_sources + files(
  'text/hex.c',
  'text/lines.c',
  'text/number.c',
  'text/quote.c',
  'text/suggest.c',
  'console/print.c',
  'console/progress.c',
  'console/report.c',
  'args/algorithm.c',
  'args/command.c',
  'args/help.c',
  'args/parse.c',
  'info/info.c',
  'speed/speed.c',
  'main/commands.c',
)

libcrypto = dependency('libcrypto', version: '>=1.1.1', method: library_lookup, required: get_option('openssl'))

cli_args = host_args
if libcrypto.found()
  cli_args += '-DAGLAR_HAVE_OPENSSL'
  # LibreSSL has no scrypt.
  if meson.get_compiler('c').has_function('EVP_PBE_scrypt', prefix: '#include <openssl/evp.h>', dependencies: libcrypto)
    cli_args += '-DAGLAR_HAVE_EVP_PBE_SCRYPT'
  endif
endif

cli_libraries = [aglar_files_dep, aglar_dep, libcrypto] + host_libraries

subdir('crypt')
subdir('hash')
subdir('kat')

# What anything that compiles cli_parts needs.
cli_dep = declare_dependency(
  compile_args: cli_args,
  include_directories: include_directories('..'),
  dependencies: cli_libraries,
)
cli_parts = cli_sources

cli_sources += files('main/main.c')
cli_settings = {
  'dependencies': cli_dep,
  'implicit_include_directories': false,
  'install': not meson.is_subproject(),
}
