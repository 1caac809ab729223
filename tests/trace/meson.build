trace_test_dep = declare_dependency(
  link_with: static_library('trace-helpers', 'helpers.c', 'mutate.c', dependencies: trace_dep),
  dependencies: [trace_dep, json_dep, dependency('gio-unix-2.0')],
)

# A privileged copy of it finds the library only by an absolute path.
trace_subject = executable(
  'subject',
  'subject.c',
  dependencies: await_dep,
  build_rpath: meson.project_build_root() / 'core/runtime',
)

trace_troubled = executable('troubled', async_c.process('troubled.c'), dependencies: await_dep)

foreach name : ['fuzz', 'reader', 'replay', 'trouble', 'troubled', 'writer']
  test(
    'trace-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: trace_test_dep),
    depends: [trace_subject, trace_troubled],
    env: test_env,
    protocol: 'tap',
    suite: 'trace',
    timeout: 120,
  )
endforeach

test(
  'trace-panes',
  on_display,
  args: executable('test-panes', 'test-panes.c', dependencies: [trace_test_dep, ui_fixture_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'trace',
  timeout: 120,
)

benchmark(
  'open-trace',
  executable('bench-open', 'bench-open.c', 'workload.c', dependencies: trace_test_dep),
  suite: 'trace',
  timeout: 300,
)

benchmark(
  'frames',
  on_display,
  args: executable(
    'bench-frames',
    'bench-frames.c',
    'workload.c',
    dependencies: [trace_test_dep, ui_fixture_dep],
  ),
  env: {'GSETTINGS_BACKEND': 'memory'},
  suite: 'trace',
  timeout: 600,
)
