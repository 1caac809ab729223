ui_fixture_dep = declare_dependency(
  link_with: static_library(
    'ui-fixture',
    'fixture-files.c',
    'fixture.c',
    include_directories: '../../app',
    dependencies: ui_dependencies + ui_dep.partial_dependency(includes: true),
  ),
  include_directories: '.',
  dependencies: [ui_dep, course_dep],
)

foreach name : ['code', 'desktop', 'editing', 'fairness', 'files', 'log', 'run', 'source', 'window']
  test(
    name,
    on_display,
    args: executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_fixture_dep),
    depends: [awaitc, lab_host, schemas],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach

# It takes ten minutes, so it is run by hand: see docs/performance.md.
executable('soak', 'soak.c', dependencies: ui_fixture_dep)
