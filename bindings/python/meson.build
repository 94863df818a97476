# pyproject.toml builds this, with a Meson that knows the stable ABI.
python = import('python').find_installation(pure: false)

python_os = static_library(
  'aglar-os',
  host_staged_sources,
  c_args: host_args,
  dependencies: aglar_files_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

python.extension_module(
  '_native',
  files(
    'native/aead.c',
    'native/aead_many.c',
    'native/callbacks.c',
    'native/groups.c',
    'native/hash.c',
    'native/input.c',
    'native/key.c',
    'native/key_files.c',
    'native/mac.c',
    'native/module.c',
    'native/output.c',
    'native/paths.c',
    'native/sink.c',
  ),
  dependencies: aglar_files_dep,
  link_with: python_os,
  # The stable ABI has a call where other modules use a macro.
  c_args: cc.get_supported_arguments('-fno-plt'),
  # Another copy of the library in the process must not stand in for this one.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  # Python's type slots hold functions as void *, which -Wpedantic forbids.
  override_options: ['warning_level=2'],
  limited_api: '3.11',
  subdir: 'aglar',
  install: true,
  install_tag: 'python-runtime',
)

python.install_sources(
  'aglar/__init__.py',
  'aglar/_arguments.py',
  'aglar/_files.py',
  'aglar/_key_files.py',
  'aglar/_native.pyi',
  'aglar/_platform.py',
  'aglar/_reader.py',
  'aglar/_sources.py',
  'aglar/_writer.py',
  'aglar/py.typed',
  subdir: 'aglar',
)
