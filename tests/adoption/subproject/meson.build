project('consumer', 'c')

executable('consumer', 'one_shot.c', dependencies: dependency('aglar'))
