if not get_option('tests').enabled()
  subdir_done()
endif

foreach name : ['one_shot', 'streaming', 'batch', 'custom_permutation']
  test('example ' + name, executable(name, name + '.c', dependencies: aglar_dep))
endforeach

static_library('packet_device', 'packets/device.c', dependencies: aglar_dep)

if host_machine.system() == 'linux'
  executable('write_file', 'write_file.c', dependencies: aglar_dep)
endif

if build_command
  executable('decrypt_file', 'decrypt_file.c', dependencies: aglar_file_dep)
endif
