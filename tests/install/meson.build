if with_lab and get_option('compiler') and not meson.is_cross_build()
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
