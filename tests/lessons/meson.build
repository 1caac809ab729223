recording_lib = static_library(
  'recording',
  'recording.c',
  dependencies: [course_dep.partial_dependency(compile_args: true, includes: true), clock_dep],
)

foreach name : ['inputs', 'points', 'stop']
  test(
    'lesson-' + name,
    on_display,
    args: executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      link_with: recording_lib,
      dependencies: course_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'lessons',
    timeout: 120,
  )
endforeach
