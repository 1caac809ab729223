json_dep = dependency('json-glib-1.0', version: '>= 1.6')

trace_lib = static_library(
  'trace',
  'trace-event.c',
  'trace-fields.c',
  'trace-file-read.c',
  'trace-file-save.c',
  'trace-history.c',
  'trace-log.c',
  'trace-model.c',
  'trace-reader.c',
  'trace-recorder.c',
  'trace-replay.c',
  'trace-scanner.c',
  'trace-series.c',
  'trace-task.c',
  'trace-trouble.c',
  # The runtime does not export its formatter.
  '../runtime/aw-trace-file-format.c',
  dependencies: [await_dep, json_dep],
)

trace_dep = declare_dependency(
  link_with: trace_lib,
  include_directories: '.',
  dependencies: await_dep,
)
