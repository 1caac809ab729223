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

foreach name : [
  'chooser', 'code', 'desktop', 'editing', 'fairness', 'files', 'log', 'run', 'source', 'window',
]
  # See the head of that file.
  prefix = name == 'chooser' ? ['env', 'LSAN_OPTIONS=detect_leaks=0'] : []
  test(
    name,
    on_display,
    args: [prefix, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_fixture_dep)],
    depends: [awaitc, lab_host, schemas],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach

# It takes ten minutes, so it is run by hand: see docs/performance.md.
executable('soak', 'soak.c', dependencies: ui_fixture_dep)
