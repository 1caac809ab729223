# These need no compiler: they use the library as plain C does.
foreach name : ['context', 'faults', 'loop', 'pool', 'task', 'trace']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: await_dep),
    protocol: 'tap',
    env: test_env,
    suite: 'runtime',
    timeout: 120,
  )
endforeach
