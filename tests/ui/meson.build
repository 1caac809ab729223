ui_fixture_dep = declare_dependency(
  link_with: static_library('ui-fixture', 'fixture.c', dependencies: ui_dep.partial_dependency(compile_args: true, includes: true)),
  include_directories: '.',
  dependencies: [ui_dep, course_dep],
)

foreach name : ['fairness', 'window']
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
