# For a longer run, give the script other seeds.
test(
  'fuzz',
  find_program('fuzz'),
  args: [
    '1',
    '16',
    executable(
      'mutate',
      'mutate.c',
      '../../../core/compiler/lexer.c',
      include_directories: '../../../core/compiler',
      dependencies: gio_dep,
    ),
    awaitc,
    await_lib,
    find_program('clang', required: false, disabler: true).full_path(),
  ],
  protocol: 'tap',
  env: test_env,
  suite: ['compiler', 'slow'],
  timeout: 300,
)
