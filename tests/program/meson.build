foreach name : ['process', 'program']
  source = custom_target(
    input: 'test-@0@.c'.format(name),
    output: '@BASENAME@.aw.c',
    depfile: '@BASENAME@.aw.d',
    command: [awaitc, '--meson', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  )
  test(
    name,
    executable('test-' + name, source, dependencies: program_dep),
    depends: [awaitc, lab_host],
    env: test_env,
    protocol: 'tap',
    suite: 'app',
    timeout: 120,
  )
endforeach
