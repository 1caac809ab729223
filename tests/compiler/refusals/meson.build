test(
  'refusals',
  find_program('check'),
  args: [awaitc, cc.cmd_array()],
  protocol: 'tap',
  env: test_env,
  suite: 'compiler',
  timeout: 300,
)
