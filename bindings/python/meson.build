# pyproject.toml builds this, with a Meson that knows the stable ABI.
python = import('python').find_installation(pure: false)

python.extension_module(
  '_native',
  files(
    'native/aead.c',
    'native/aead_many.c',
    'native/groups.c',
    'native/hash.c',
    'native/key.c',
    'native/mac.c',
    'native/module.c',
    'native/stream.c',
  ),
  dependencies: aglar_dep,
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
  'aglar/_armor.py',
  'aglar/_files.py',
  'aglar/_key_files.py',
  'aglar/_native.pyi',
  'aglar/_reader.py',
  'aglar/_slots.py',
  'aglar/_writer.py',
  'aglar/py.typed',
  subdir: 'aglar',
)
