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

# No macro announces these flags to the assembly, for either Thumb.
switches = {
  '-ffixed-r9': '-DAGLAR_FIXED_R9',
  '-mexecute-only': '-DAGLAR_PURE_CODE',
  '-mpure-code': '-DAGLAR_PURE_CODE',
}
given_flags = cc.cmd_array() + get_option('c_args')
foreach flag : given_flags
  target_args += switches.get(flag, [])
endforeach

# clang keeps a frame pointer unless told, which takes the small profile past 320 bytes of stack.
if bare_metal and get_option('profile') == 'small' and '-fno-omit-frame-pointer' not in given_flags
  target_args += '-fomit-frame-pointer'
endif
