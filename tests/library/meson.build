# Compiles faster. The library under test and the examples keep the build's own level.
unoptimized = ['optimization=0']

library_helpers_dep = declare_dependency(
  link_with: static_library(
    'library-helpers',
    async_c.process('helpers.c', 'waits.c'),
    override_options: unoptimized,
    dependencies: await_dep,
  ),
  dependencies: await_dep,
)

foreach name : [
  'cancellable',
  'channel',
  'fd',
  'gio',
  'group',
  'iterator',
  'ownership',
  'progress',
  'race',
  'signal',
  'waits',
]
  test(
    name,
    executable(
      'test-' + name,
      async_c.process('test-@0@.c'.format(name)),
      dependencies: library_helpers_dep,
      override_options: unoptimized,
    ),
    protocol: 'tap',
    env: test_env,
    suite: 'library',
    timeout: 120,
  )
endforeach

if get_option('lab')
  foreach name, dependency : {'owner': dependency('gtk4'), 'viewer': viewer_dep}
    test(
      name,
      on_display,
      args: executable(
        'test-' + name,
        async_c.process('test-@0@.c'.format(name)),
        dependencies: [library_helpers_dep, dependency],
        override_options: unoptimized,
      ),
      protocol: 'tap',
      env: test_env,
      suite: 'library',
      timeout: 120,
    )
  endforeach

  test(
    'tools',
    executable('test-tools', 'test-tools.c', dependencies: gio_dep),
    args: [checksum, line_count, fetch, echo_server],
    protocol: 'tap',
    env: test_env,
    suite: 'library',
    timeout: 120,
  )
endif
