primitive_vectors = custom_target(
  output: 'primitive_vectors.h',
  command: [find_program('primitive_vectors.py'), '@OUTPUT@'],
  depend_files: '../../oracle/oracle.py',
)

openssl = dependency('libcrypto', version: '>=1.1.1', method: library_lookup, required: get_option('openssl'))

foreach name : ['chacha', 'speedy']
  program = executable(
    'test_' + name,
    ['test_' + name + '.c', primitive_vectors],
    c_args: openssl.found() ? ['-DHAVE_OPENSSL'] : [],
    dependencies: [aglar_internal_dep, cmocka, openssl],
  )
  test(name, program, suite: 'primitives', timeout: 120)
endforeach
