library_sources += files(
  'aead.c',
  'aead_incremental.c',
  'algorithms.c',
  'backends.c',
  'batch.c',
  'hash.c',
  'hash_incremental.c',
  'hex.c',
  'key_text.c',
  'mac.c',
  'mac_lanes.c',
  'names.c',
  'plug.c',
  'push_reader.c',
  'push_unlock.c',
  'push_writer.c',
  'secret.c',
  'slot_secrets.c',
  'status.c',
  'stream_check.c',
  'stream_chunks.c',
  'stream_create.c',
  'stream_format.c',
  'stream_open.c',
  'tree.c',
)

public_includes = include_directories('include')
internal_includes = include_directories('..', 'include')

# What perm/config.h reads. Code that includes an internal header needs the same.
config_args = target_args
if get_option('portable')
  config_args += '-DAGLAR_PORTABLE'
endif
if get_option('profile') == 'small'
  config_args += '-DAGLAR_SMALL'
endif

library_options = []
if get_option('profile') == 'small'
  library_options += 'optimization=s'
elif meson.is_subproject() and get_option('optimization') == '0'
  library_options += 'optimization=2' # a parent's debug build should not slow the ciphers tenfold
endif

# Without -fno-plt, binding memset at its first call would save registers full of secrets on the stack.
# On bare metal, a buffer may lie at address 0.
library_args = config_args + cc.get_supported_arguments(
  '-ffreestanding',
  '-ffunction-sections',
  '-fdata-sections',
  bare_metal ? '-fno-delete-null-pointer-checks' : '-fno-plt',
)
if meson.is_subproject()
  library_args += '-DAGLAR_API=' # or a parent's shared library would export our names
endif

library_settings = {
  'c_args': library_args,
  'dependencies': switches_dep,
  'include_directories': internal_includes,
  'implicit_include_directories': false,
  'gnu_symbol_visibility': 'hidden',
  'override_options': library_options,
  'install': not meson.is_subproject(),
}
shared_settings = library_settings + {
  'version': meson.project_version(),
  'soversion': '1', # whatever the version, since every release serves older programs
  'link_args': bare_metal ? [] : cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
}

build_shared = get_option('default_library') != 'static' and not bare_metal and not meson.is_subproject()
if not build_shared
  libaglar_static = static_library('aglar', library_sources, pic: not bare_metal, kwargs: library_settings)
elif host_machine.system() == 'windows'
  # Compiled twice: only the DLL's objects may mark names for export.
  libaglar_static = static_library('aglar', library_sources, kwargs: library_settings)
  dll_args = {'c_args': library_args + '-DAGLAR_API=__declspec(dllexport)'}
  shared_library('aglar', library_sources, kwargs: shared_settings + dll_args)
else
  libaglar_static = both_libraries('aglar', library_sources, kwargs: shared_settings).get_static_lib()
endif

aglar_dep = declare_dependency(link_with: libaglar_static, include_directories: public_includes)
foreach static : [true, false]
  meson.override_dependency('aglar', aglar_dep, static: static)
endforeach

# For tests and benchmarks that reach a back end directly.
aglar_internal_dep = declare_dependency(
  link_with: libaglar_static,
  include_directories: internal_includes,
  compile_args: config_args,
  dependencies: switches_dep,
)

subdir('files')
