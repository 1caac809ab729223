lesson_api = files('lab-fibonacci.h', 'lab-lesson.h', 'lab-site.h')

lesson_lib = static_library(
  'lab-lesson',
  'lab-gate.c',
  'lab-inputs.c',
  'lab-run.c',
  'lab-session.c',
  'lab-site.c',
  'lab-sleep.c',
  dependencies: [await_dep, trace_dep],
)

lesson_dep = declare_dependency(
  link_with: lesson_lib,
  include_directories: '.',
  dependencies: [await_dep, trace_dep],
)
