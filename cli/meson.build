# The aglar command. Fuzz targets and the manual's generator link cli_parts, which has no main.
# tests/command/test_layers.py says which folder may use which.
cli_sources = host_command_sources + files(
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
  'info/describe_file.c',
  'info/info.c',
  'speed/speed.c',
  'main/commands.c',
)

cli_args = host_args
cli_libraries = [aglar_file_dep]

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
