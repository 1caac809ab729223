await_headers = files(
  'aw-awaiter.h',
  'aw-context.h',
  'aw-delay.h',
  'aw-frame.h',
  'aw-language.h',
  'aw-local.h',
  'aw-loop.h',
  'aw-promise.h',
  'aw-task.h',
  'aw-trace.h',
  'aw-types.h',
  'aw-when.h',
  'await.h',
)

await_dep = declare_dependency(include_directories: '.', dependencies: gio_dep)
