# These need no compiler: they use the library as plain C does.
foreach name : ['context', 'loop', 'pool', 'task', 'trace']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: await_dep),
    protocol: 'tap',
    env: test_env,
    suite: 'runtime',
    timeout: 120,
  )
endforeach

# Unoptimized, since a tail call could hide a stack that grows.
foreach name : ['await', 'block', 'faults', 'memory', 'timer']
  test(
    name,
    executable(
      'test-' + name,
      async_c.process('test-@0@.c'.format(name)),
      dependencies: library_helpers_dep,
      override_options: ['optimization=0'],
    ),
    protocol: 'tap',
    env: test_env,
    suite: 'runtime',
    timeout: 120,
  )
endforeach
