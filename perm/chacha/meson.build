library_sources += files('c.c', 'choose.c')

# A source for another CPU of the same family compiles to nothing.
chacha_backends = {
  'x86': ['ssse3.c'],
  'x86_64': ['ssse3.c'],
  'aarch64': ['neon.S'],
  'arm': ['neon.S', 'thumb2.S'],
}
library_sources += files(chacha_backends.get(host_machine.cpu_family(), []))
