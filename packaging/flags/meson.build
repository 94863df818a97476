# Makes the assembly follow the flags of a packager or a parent project. Each file here says how.
switches_dep = declare_dependency()
family = host_machine.cpu_family()
if family in ['x86', 'x86_64'] or get_option('portable') or cc.get_argument_syntax() != 'gcc'
  subdir_done()
endif

# A project's arguments come before the global ones, and before c_args.
if meson.is_subproject() or '-include' in ' '.join(get_option('c_args'))
  add_project_arguments('-include', meson.current_source_dir() / 'skip_includes.h', language: 'c')
endif

if family in ['arm', 'aarch64'] and cc.get_define('__ELF__') != ''
  probe = static_library(
    'flags-probe',
    'probe.c',
    c_args: ['-frecord-gcc-switches', '-fno-lto'],
    pic: not bare_metal,
    build_by_default: false,
  )
  switches = custom_target(
    input: ['switches.py', probe.extract_objects('probe.c')],
    output: 'switches.h',
    command: [find_program('python3', native: true), '@INPUT@'],
    depend_files: 'switches.txt',
    capture: true,
  )
  switches_dep = declare_dependency(sources: switches, compile_args: ['-include', switches.full_path()])
endif
