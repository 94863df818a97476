if not get_option('tests').enabled()
  subdir_done()
endif

foreach name : ['one_shot', 'streaming', 'batch', 'custom_permutation']
  test('example ' + name, executable(name, name + '.c', dependencies: aglar_dep))
endforeach
