# What tells pkg-config and CMake of an installed aglar-file.
import('pkgconfig').generate(
  name: 'aglar-file',
  description: 'Reads and writes files that are encrypted with Aglar',
  libraries: ['-L${libdir}', '-laglar-file'] + (build_shared ? [] : host_libraries),
  libraries_private: host_libraries,
  requires: 'aglar = ' + meson.project_version(),
)

folder = get_option('libdir') / 'cmake' / 'aglar-file'
configure_file(
  input: '../aglar-config-version.cmake.in',
  output: 'aglar-file-config-version.cmake',
  configuration: {'VERSION': meson.project_version()},
  install_dir: folder,
)
configure_file(
  input: 'aglar-file-config.cmake.in',
  output: 'aglar-file-config.cmake',
  format: 'cmake@',
  configuration: {
    'SHARED_NAME': build_shared ? 'libaglar-file.' + shared_suffix : '',
    'WITH_OPENSSL': libcrypto.found() ? 'TRUE' : 'FALSE',
  },
  install_dir: folder,
)
