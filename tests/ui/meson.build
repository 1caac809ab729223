ui_fixture_dep = declare_dependency(
  sources: files('fixture.c'),
  include_directories: '.',
  dependencies: [ui_dep, course_dep],
)

foreach name : ['fairness', 'files', 'log', 'run', 'window']
  test(
    name,
    on_display,
    args: executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_fixture_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach
