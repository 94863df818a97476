if not get_option('tests').enabled()
  subdir_done()
endif

foreach name : ['one_shot', 'streaming', 'batch', 'custom_permutation']
  test('example ' + name, executable(name, name + '.c', dependencies: aglar_dep))
endforeach

static_library('packet_ends', 'packets/device.c', 'packets/gateway.c', dependencies: aglar_dep)

if host_machine.system() == 'linux'
  executable('write_file', 'write_file.c', dependencies: aglar_dep)
endif

if build_command
  decrypt_file = executable('decrypt_file', 'decrypt_file.c', dependencies: aglar_file_dep)
  foreach sample : ['valid/ascon-aead128.aglar', 'invalid/last-chunk-missing.aglar']
    test(
      'example decrypt_file ' + sample,
      decrypt_file,
      args: files('../vectors/files/key.txt', '../vectors/files' / sample),
      should_fail: sample.startswith('invalid'),
    )
  endforeach
endif
