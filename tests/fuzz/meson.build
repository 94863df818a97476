# Each C file here is a libFuzzer target. scripts/fuzz builds and runs them.
parts = static_library('cli_parts', cli_parts, dependencies: cli_dep, implicit_include_directories: false)
listing = run_command('find', meson.current_source_dir(), '-maxdepth', '1', '-name', '*.c', check: true)

foreach source : listing.stdout().strip().split('\n')
  executable(
    import('fs').stem(source),
    source,
    link_with: parts,
    link_args: '-fsanitize=fuzzer',
    dependencies: [cli_dep, variants_dep],
  )
endforeach
