executable(
  'await-bench',
  async_c.process('core.c', 'fib.c', 'io.c', 'library.c'),
  'await-bench.c',
  dependencies: echo_dep,
)

if get_option('lab')
  benchmark(
    'window',
    on_display,
    args: executable(
      'window-bench',
      async_c.process('window-loads.c'),
      'window-bench.c',
      dependencies: [await_dep, adwaita_dep],
    ),
    timeout: 300,
  )
endif
