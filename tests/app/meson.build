test(
  'command-line',
  on_display,
  args: executable('test-command-line', 'test-command-line.c', dependencies: gio_dep),
  depends: [await_lab, awaitc, lab_host, schemas],
  env: test_env,
  protocol: 'tap',
  suite: 'app',
  timeout: 120,
)

test(
  'data',
  find_program('test-data'),
  args: [desktop_file, metainfo_file, await_lab],
  depends: translations[0],
  env: test_env,
  protocol: 'tap',
  suite: 'app',
)
