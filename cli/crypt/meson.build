# The commands, and then what they share. Each of those uses only the ones after it.
cli_sources += files(
  'aead.c',
  'decrypt.c',
  'encrypt.c',
  'keygen.c',
  'rekey.c',
  'verify.c',

  'credentials.c',
  'passphrase.c',
  'input_output.c',
  'file_names.c',
  'file_options.c',
  'messages.c',
  'terminal_text.c',
)
