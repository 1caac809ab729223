# traces.ini is what .NET printed, unedited.
test(
  'dotnet',
  executable(
    'test-dotnet',
    'test-dotnet.c',
    async_c.process(
      'cases-cancellation.c',
      'cases-combinators.c',
      'cases-errors.c',
      'cases-flow.c',
      'cases-language.c',
      'cases-scheduling.c',
      'cases-starting.c',
      'harness.c',
      'loops.c',
    ),
    dependencies: [await_dep, clock_dep],
  ),
  protocol: 'tap',
  env: test_env,
  suite: 'dotnet',
  timeout: 120,
)
