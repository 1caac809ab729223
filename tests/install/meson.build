if with_lab and tests_awaitc
  test(
    'install',
    find_program('test-install'),
    env: test_env,
    protocol: 'tap',
    suite: ['install', 'slow'],
    priority: 10,
    timeout: 900,
  )
endif
