case_sources = files(
  'cases/case.c',
  'cases/cleanups.c',
  'cases/expressions.c',
  'cases/functions.c',
  'cases/locals.c',
  'cases/macros.c',
  'cases/statements.c',
  'cases/tasks.c',
)

test(
  'cases',
  executable(
    'test-cases',
    async_c.process(case_sources),
    include_directories: 'cases',
    dependencies: await_dep,
  ),
  protocol: 'tap',
  env: test_env,
  suite: 'compiler',
)

# The scripts use awaitc as a user would, on the library of this build.
if tests_awaitc
  subdir('fuzz')
  subdir('refusals')

  script_env = test_env
  script_env.prepend('PATH', meson.project_build_root() / 'core/compiler')
  script_env.prepend('PKG_CONFIG_PATH', meson.project_build_root() / 'meson-uninstalled')
  script_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'core/runtime')

  scripts = {'gcc': ['test-compiler', 'gcc'], 'clang': ['test-compiler', 'clang']}
  foreach name : ['csmith', 'debugging', 'launcher', 'meson-glue', 'output', 'sources']
    scripts += {name: ['test-' + name, []]}
  endforeach

  foreach name, script : scripts
    test(
      name,
      find_program(script[0]),
      args: script[1],
      depends: [awaitc, await_lib],
      protocol: 'tap',
      env: script_env,
      suite: ['compiler', 'slow'],
      timeout: 600,
    )
  endforeach
endif
