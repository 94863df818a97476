library_sources += files(
  '../../ascon/thumb2.S',
  '../../ascon/thumb2_aead.S',
  '../../ascon/thumb2_hash.S',
  '../../ascon/thumb2_small.S',
  '../../gimli/thumb2.S',
  '../../gimli/thumb2_bulk.S',
  '../../sparkle/thumb2_bulk.S',
  '../../sparkle/thumb2_bulk_small.S',
  '../../sparkle/thumb2_rolled.S',
  '../../sparkle/thumb2_unrolled.S',
  'backends.c',
)

# clang keeps a frame pointer unless told, which takes the small profile past 320 bytes of stack.
given_flags = cc.cmd_array() + get_option('c_args')
if bare_metal and get_option('profile') == 'small' and '-fno-omit-frame-pointer' not in given_flags
  target_args += '-fomit-frame-pointer'
endif
