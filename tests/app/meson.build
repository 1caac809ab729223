test(
  'command-line',
  on_display,
  args: executable('test-command-line', 'test-command-line.c', dependencies: gio_dep),
  depends: [await_lab, schemas],
  env: test_env,
  protocol: 'tap',
  suite: 'app',
  timeout: 120,
)
